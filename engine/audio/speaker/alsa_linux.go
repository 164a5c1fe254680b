package speaker

import "github.com/ebitengine/purego"

// silenceALSA stops the library from printing a page of errors on a machine with no sound card.
func silenceALSA() {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(library, "snd_lib_error_set_handler"); err == nil {
		_, _, _ = purego.SyscallN(setHandler, purego.NewCallback(func() {})) // it cannot fail
	}
}
