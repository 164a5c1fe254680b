package fstat_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const startup = `Plugins.link("fstat.dll"); Plugins.link("dirlist.dll");
var window = new Window(), folder = System.dataPath + "work/";
Storages.createDirectory(folder); ["a"].save(folder + "sub/a"); ["b"].save(folder + "b");`

func TestTemporaryFilesGoWithTheirObject(t *testing.T) {
	enginetest.Expect(t, startup+"var t = new TemporaryFiles();", `
eval [t.entryFolder(folder + "sub"), t.entry(folder + "sub/a"), t.entry(folder + "none"), t.entry(folder + "sub")].join(" ")
eval getDirList(folder).join(" ")
eval invalidate t, getDirList(folder).join(" ")`,
		"1 1 0 0", "./ ../ b sub/", "./ ../ b")
}

func TestFailedMovesChangeNothing(t *testing.T) {
	enginetest.Expect(t, startup, `
eval [Storages.moveFile(folder, folder + "sub/in"), Storages.moveFile(folder + "sub", folder + "b"), Storages.moveFile(folder + "b", folder + "sub")].join(" ")
eval Storages.moveFile("startup.tjs", folder + "c") + " " + Storages.truncateFile(folder + "b", -1) + " " + Storages.truncateFile(folder + "b", 1 << 40)
eval getDirList(folder).join(" ") + " " + getDirList(folder + "sub/").join(" ") + " " + [].load(folder + "b")[0]`,
		"0 0 0", "0 0 0", "./ ../ b sub/ ./ ../ a b")
}

func TestWorkingFolderAndTemporaryName(t *testing.T) {
	enginetest.Expect(t, startup, `
eval Storages.changeDirectory(folder) + " " + Storages.changeDirectory(folder + "none/") + " " + (Storages.currentPath == folder)
eval global.name = Storages.getTemporaryName(), ["t"].save(name), [].load(name)[0] + (name == Storages.getTemporaryName())`,
		"1 0 1", "t0")
}
