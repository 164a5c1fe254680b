package engine

// BuiltInPlugins lets the tests link every plugin.
var BuiltInPlugins = builtInPlugins
