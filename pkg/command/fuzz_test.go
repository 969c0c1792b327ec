package command

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// fuzzCommand feeds a command variations of the samples. Whatever it makes of
// them, it must end with a known code, and write only records that can be rendered.
func fuzzCommand(f *testing.F, samples string, args ...string) {
	paths, _ := filepath.Glob(fixture.Root("testdata", samples))
	if len(paths) == 0 {
		f.Fatalf("no sample matches %s", samples)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			f.Add(fixture.Read(f, path))
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		out, messages, code := call(input, append(args, "--max-size", "4MiB")...)
		if code != 0 && (code != 2 || messages == "") {
			t.Fatalf("exit %d: %s", code, messages)
		}
		for line := range strings.Lines(out) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("wrote invalid JSON: %s", line)
			}
		}
		if code == 0 {
			pipe(t, out, "bx-render", "md", "--allow-empty")
			pipe(t, out, "bx-cv", "--allow-empty", "|", "bx-render", "md", "--allow-empty")
		}
	})
}

func FuzzScanJSON(f *testing.F)     { fuzzCommand(f, "formats/*.json", "bx-scan", "--all") }
func FuzzScanText(f *testing.F)     { fuzzCommand(f, "formats/*.[tly][xoa][tgm]*", "bx-scan", "--all") }
func FuzzScanTable(f *testing.F)    { fuzzCommand(f, "formats/*.csv", "bx-scan", "--format", "csv") }
func FuzzNIXL(f *testing.F)         { fuzzCommand(f, "formats/nixl.log", "bx-nixl") }
func FuzzSteps(f *testing.F)        { fuzzCommand(f, "load/*", "bx-steps", "--replay") }
func FuzzWorkload(f *testing.F)     { fuzzCommand(f, "sacct/*", "bx-fit", "workload") }
func FuzzRecords(f *testing.F)      { fuzzCommand(f, "v1.ndjson", "bx-group") }
func FuzzPlainObjects(f *testing.F) { fuzzCommand(f, "formats/plain.json*", "bx-cv") }

func FuzzArchives(f *testing.F) {
	dir := fixture.Root("testdata", "sacct")
	f.Add(zipOf(f, dir))
	f.Add(tarOf(f, dir, zstded))
	fuzzCommand(f, "formats/hyperfine.json", "bx-scan")
}

func FuzzPlan(f *testing.F) {
	f.Add("[[0,1,2,3],[0,-1,2,3],[0,1,2]]")
	f.Fuzz(func(t *testing.T, plan string) {
		if out, messages, code := call(plan, "bx-nixl", "launch", "-"); (code == 0) != strings.Contains(out, "\nlaunch 0 ") {
			t.Errorf("exit %d: %s", code, messages)
		}
	})
}
