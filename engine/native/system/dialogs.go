package system

import (
	"cmp"
	"net/url"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

func installDialogs(env *native.Env, system *script.Object) {
	inform := func(title, text string) error {
		_, err := env.Ask(host.Dialog{Kind: host.Inform, Title: cmp.Or(title, env.Title), Text: text})
		return err
	}
	native.Procedure(system, "inform", 1, func(c *script.Call) error { return inform(c.String(1), c.String(0)) })
	native.Procedure(system, "showVersion", 0, func(*script.Call) error { return inform("", versionInformation(env)) })
	system.Function("inputString", 3, func(c *script.Call) (script.Value, error) {
		answer, err := env.Ask(host.Dialog{Kind: host.AskText, Title: c.String(0), Text: c.String(1), Initial: c.String(2)})
		if !answer.OK {
			return script.Void(), err
		}
		return script.String(answer.Text), nil
	})
	system.Function("shellExecute", 1, func(c *script.Call) (script.Value, error) {
		opened, err := openAddress(env, c.String(0))
		return script.Bool(opened), err
	})
	system.Function("system", 1, func(c *script.Call) (script.Value, error) {
		env.Log.Once("The game asked to run %q; games may not start programs.", c.String(0))
		return script.Int(-1), nil
	})
}

func openAddress(env *native.Env, target string) (bool, error) {
	address, err := url.Parse(target)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		env.Log.Once("The game asked to open %q; games may open only web addresses.", target)
		return false, nil
	}
	answer, err := env.Ask(host.Dialog{Kind: host.Confirm, Title: env.Title, Text: "Open this address in your browser?\n" + address.String()})
	if !answer.OK {
		return false, err
	}
	if err := env.Host.OpenAddress(address.String()); err != nil {
		env.Log.Printf("Cannot open %s: %v", address, err)
		return false, nil
	}
	return true, nil
}
