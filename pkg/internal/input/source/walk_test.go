package source

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
)

func walk(operands ...string) []*File {
	return slices.Collect(Walk(operands, strings.NewReader("piped"), DefaultLimits()))
}

func nameOf(file *File) string { return file.Name }

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func TestWalkGoesInNaturalOrderAndPassesOverClutter(t *testing.T) {
	inFolderWith(t, map[string]string{"d/run10": "", "d/run2/a": "", "d/._run10": "", "d/.git/x": "", "other": ""})
	files := walk("d/", "-", "other", "d/run10")

	wantList(t, lists.Map(files, nameOf), "d/run2/a", "d/run10", "(stdin)", "other")
	if found := files[0]; found.Named || found.Below != "run2/a" {
		t.Errorf("a file that was found: %+v", found)
	}
	if !files[2].IsPipe() || files[3].IsPipe() || !files[3].Named {
		t.Errorf("the operands: %+v and %+v", files[2], files[3])
	}
}

func TestWalkFollowsLinksLastAndYieldsNoFileTwice(t *testing.T) {
	inFolderWith(t, map[string]string{"d/z": "", "outside/x": ""})
	symlink(t, "z", "d/again")
	symlink(t, "../outside", "d/out")
	symlink(t, ".", "d/self")

	wantList(t, lists.Map(walk("d"), nameOf), "d/z", "d/out/x")
}

func TestAMissingFileCarriesItsError(t *testing.T) {
	inFolderWith(t, nil)
	for _, file := range []*File{walk("missing")[0], OnDisk("missing", DefaultLimits())} {
		_, err := file.Open()
		if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "missing") {
			t.Errorf("got %v, want the cause without the name", err)
		}
	}
}

func TestADeviceIsReadOnlyIfItIsNamed(t *testing.T) {
	inFolderWith(t, map[string]string{"d/a": ""})
	symlink(t, os.DevNull, "d/device")
	files := walk("d", os.DevNull)

	if found := files[1]; !found.Special {
		t.Errorf("%s is not special", found.Name)
	}
	named := files[2]
	if _, err := readContent(named); err != nil || named.Special || !named.IsPipe() {
		t.Errorf("got %+v, %v", named, err)
	}
}

func TestAFileKnowsWhatLiesAroundIt(t *testing.T) {
	inFolderWith(t, map[string]string{"top/run/A.JSON.gz": "", "top/run/b": "", "top/meta.gz": gzipped(t, "meta")})
	for _, file := range []*File{walk("top/run")[0], OnDisk("top/run/A.JSON.gz", DefaultLimits())} {
		wantList(t, []string{file.Base(), file.PlainBase(), file.Dir()}, "A.JSON.gz", "a.json", "top/run")
		wantList(t, file.Folders()[:2], "run", "top")
		wantList(t, file.List("."), "A.JSON.gz", "b")
		wantList(t, file.List(".."), "meta.gz", "run")

		meta, err := readContent(file.Sibling("../meta"))
		check(t, err)
		wantList(t, []string{meta, file.Sibling("b").Name}, "meta", "top/run/b")
		if sibling := file.Sibling("c"); sibling != nil {
			t.Errorf("found %s", sibling.Name)
		}
	}
}
