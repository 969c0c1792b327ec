package command

import (
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// importOrder lists the groups of packages, by their folders below pkg. A group may import itself and those before it.
var importOrder = []string{
	"internal/base",
	"internal/input",
	"internal/format",
	"internal/analysis",
	"internal/run",
	"internal/render",
	"internal/cli",
	"command",
}

// groupOf returns the position in importOrder of a folder below pkg, or -1.
func groupOf(folder string) int {
	return slices.IndexFunc(importOrder, func(group string) bool { return strings.HasPrefix(folder+"/", group+"/") })
}

// importsOf returns what the code in a folder below pkg imports, for any system, but without its tests.
func importsOf(t *testing.T, folder string) []string {
	t.Helper()
	everySystem := build.Default
	everySystem.UseAllFiles = true

	pkg, err := everySystem.ImportDir(fixture.Root("pkg", folder), 0)
	if _, hasNoCode := err.(*build.NoGoError); err != nil && !hasNoCode {
		t.Fatal(err)
	}
	return pkg.Imports
}

func TestImportsGoOneWay(t *testing.T) {
	checked := 0
	packages := os.DirFS(fixture.Root("pkg"))
	err := fs.WalkDir(packages, "internal", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || folder == "internal" {
			return err
		}
		if groupOf(folder) < 0 {
			t.Errorf("%s is in none of the groups", folder)
			return fs.SkipDir
		}

		// The packages record and stats are in no group, and so are open to all.
		for _, path := range importsOf(t, folder) {
			imported, isOurs := strings.CutPrefix(path, "bx/pkg/")
			if !isOurs {
				continue
			}

			checked++
			if groupOf(imported) > groupOf(folder) {
				t.Errorf("%s imports %s, which is in a later group", folder, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}
