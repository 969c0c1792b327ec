package command

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"bx/pkg/internal/base/fixture"
)

func FuzzScanJSON(f *testing.F) {
	addSamples(f, "formats/*.json")
	fuzzCommand(f, "bx-scan", "--all")
}

func FuzzScanText(f *testing.F) {
	addSamples(f, "formats/*.txt", "formats/*.log", "formats/*.yaml")
	fuzzCommand(f, "bx-scan", "--all")
}

func FuzzScanTable(f *testing.F) {
	addSamples(f, "formats/*.csv")
	fuzzCommand(f, "bx-scan", "--format", "csv")
}

func FuzzNIXL(f *testing.F) {
	addSamples(f, "formats/nixl.log")
	fuzzCommand(f, "bx-nixl")
}

func FuzzSteps(f *testing.F) {
	addSamples(f, "load/*")
	fuzzCommand(f, "bx-steps", "--replay")
}

func FuzzWorkload(f *testing.F) {
	addSamples(f, "sacct/*")
	fuzzCommand(f, "bx-fit", "workload")
}

func FuzzRecords(f *testing.F) {
	addSamples(f, "v1.ndjson")
	fuzzCommand(f, "bx-group")
}

func FuzzPlainObjects(f *testing.F) {
	addSamples(f, "formats/plain.json*")
	fuzzCommand(f, "bx-cv")
}

func FuzzArchives(f *testing.F) {
	addArchives(f, "sacct")
	addSamples(f, "formats/hyperfine.json")
	fuzzCommand(f, "bx-scan")
}

// FuzzPlan checks that a launcher is written for every plan that is accepted, and for no other.
func FuzzPlan(f *testing.F) {
	f.Add("[[0,1,2,3],[0,-1,2,3],[0,1,2]]")
	f.Fuzz(func(t *testing.T, plan string) {
		out, messages, code := call(plan, "bx-nixl", "launch", "-")

		accepted := code == 0
		launches := strings.Contains(out, "\nlaunch 0 ")
		if accepted != launches {
			t.Errorf("exit %d: %s", code, messages)
		}
	})
}

// addSamples starts the fuzzer from the files in testdata that match the patterns.
func addSamples(f *testing.F, patterns ...string) {
	f.Helper()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(fixture.Root("testdata", pattern))
		if err != nil || len(paths) == 0 {
			f.Fatalf("no sample matches %s: %v", pattern, err)
		}

		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				f.Add(fixture.Read(f, path))
			}
		}
	}
}

// addArchives starts the fuzzer from a zip and a tar.zst of a folder in testdata.
func addArchives(f *testing.F, folder string) {
	f.Helper()
	files := os.DirFS(fixture.Root("testdata", folder))

	var zipped, tarred bytes.Buffer
	zipWriter := zip.NewWriter(&zipped)
	tarWriter := tar.NewWriter(&tarred)
	err := errors.Join(zipWriter.AddFS(files), zipWriter.Close(), tarWriter.AddFS(files), tarWriter.Close())
	if err != nil {
		f.Fatal(err)
	}

	compressor, err := zstd.NewWriter(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(zipped.String())
	f.Add(string(compressor.EncodeAll(tarred.Bytes(), nil)))
}

// fuzzCommand feeds a command variations of the samples. Whatever it makes of them, it must either refuse them with a
// message, or write records that the later commands accept.
func fuzzCommand(f *testing.F, args ...string) {
	// A small limit keeps a compressed input from slowing the fuzzer.
	args = slices.Concat(args, []string{"--max-size", "4MiB"})

	f.Fuzz(func(t *testing.T, input string) {
		out, messages, code := call(input, args...)
		for line := range strings.Lines(out) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("wrote invalid JSON: %s", line)
			}
		}

		if code == 2 && messages != "" {
			return
		}
		if code != 0 {
			t.Fatalf("exit %d: %s", code, messages)
		}

		pipe(t, out, "bx-render", "md", "--allow-empty")
		pipe(t, out, "bx-cv", "--allow-empty", "|", "bx-render", "md", "--allow-empty")
	})
}
