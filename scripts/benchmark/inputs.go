//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// An input is a file or folder that is made when it is first needed.
type input struct {
	path string
	// needs names a program that build runs, if it may be absent.
	needs string
	// build makes the input at the given path. It is nil for the user's own files.
	build func(path string) error
}

// missing returns the program that the input needs if that is not installed, and else "".
func (in input) missing() string {
	if _, err := exec.LookPath(in.needs); err == nil {
		return ""
	}
	return in.needs
}

// prepare makes the input unless it is there. An interrupted build leaves nothing under the final name.
func (in input) prepare() error {
	_, err := os.Stat(in.path)
	if err == nil || in.build == nil {
		return err
	}

	partial := in.path + ".partial"
	if err := in.build(partial); err != nil {
		return err
	}
	return os.Rename(partial, in.path)
}

// generated is an input that scripts/corpus writes into dir.
func generated(dir, kind string, sizes ...string) input {
	return input{
		path: filepath.Join(dir, kind+"-"+strings.Join(sizes, "x")),
		build: func(path string) error {
			return exec.Command("corpus", append([]string{kind, path}, sizes...)...).Run()
		},
	}
}

// compressed is a copy, in dir, of a folder of reports, each packed by zstd.
func compressed(dir string, reports input) input {
	return input{
		path:  filepath.Join(dir, filepath.Base(reports.path)+"-zst"),
		needs: "zstd",
		build: func(path string) error {
			if err := reports.prepare(); err != nil {
				return err
			}
			return compressTree(reports.path, path)
		},
	}
}

func compressTree(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}

		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch {
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		case entry.Name() == "test-metadata.json":
			return exec.Command("cp", path, target).Run()
		}
		return exec.Command("zstd", "-qf", path, "-o", target+".zst").Run()
	})
}
