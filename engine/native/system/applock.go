package system

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// maxAppLocks bounds the files that one game's locks keep open.
const maxAppLocks = 64

// installAppLock adds createAppLock. A lock is there to protect saves, so it shuts out only
// games that have the same save folder.
func installAppLock(env *native.Env, system *script.Object) {
	held := map[string]bool{}
	system.Function("createAppLock", 1, func(c *script.Call) (script.Value, error) {
		key := c.String(0)
		if held[key] {
			return script.Bool(false), nil
		}
		if len(held) == maxAppLocks {
			return script.Void(), fmt.Errorf("a game may hold at most %d locks", maxAppLocks)
		}
		name := fmt.Sprintf("krkr-%x.lock", sha256.Sum256([]byte(env.Storage.Folders().Save+key)))
		lock := flock.New(filepath.Join(os.TempDir(), name))
		locked, err := lock.TryLock()
		if locked {
			env.OnClose(func() {
				_ = os.Remove(lock.Path()) // a lock file left behind does no harm
				_ = lock.Unlock()
			})
		}
		// Where files cannot be locked, as in a browser, the game must still start.
		held[key] = locked || err != nil
		return script.Bool(held[key]), nil
	})
}
