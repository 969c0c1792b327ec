package command

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

func TestArchitectureNamesEveryPackage(t *testing.T) {
	page := fixture.Read(t, fixture.Root("docs", "architecture.md"))

	missing := map[string]bool{}
	internal := os.DirFS(fixture.Root("pkg", "internal"))
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".go" && !strings.Contains(page, "`"+path.Dir(name)+"`") {
			missing[path.Dir(name)] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range missing {
		t.Errorf("architecture.md does not name the package %s", name)
	}
}

// internalPath matches a package or a file that is named from pkg/internal.
var internalPath = regexp.MustCompile("`((?:base|input|format|analysis|run|render)/[^`]+)`")

func TestArchitectureNamesOnlyWhatExists(t *testing.T) {
	page := fixture.Read(t, fixture.Root("docs", "architecture.md"))
	internal := os.DirFS(fixture.Root("pkg", "internal"))

	matches := internalPath.FindAllStringSubmatch(page, -1)
	if len(matches) == 0 {
		t.Fatal("architecture.md names no package")
	}
	for _, match := range matches {
		if found, _ := fs.Glob(internal, match[1]); len(found) == 0 {
			t.Errorf("architecture.md names %s, which does not exist", match[1])
		}
	}
}
