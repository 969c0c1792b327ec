package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func read(t *testing.T, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDemoIsTheOneInTestdata(t *testing.T) {
	const saved = "../../testdata/demo"
	fresh := t.TempDir()
	if err := run([]string{"demo", fresh}); err != nil {
		t.Fatal(err)
	}

	// Four servers ran five times, and each run has a report and a sidecar.
	names, err := fs.Glob(os.DirFS(fresh), "*/*/*.json")
	if err != nil || len(names) != 4*5*2 {
		t.Fatalf("got %d files and error %v", len(names), err)
	}
	for _, name := range names {
		if !bytes.Equal(read(t, fresh, name), read(t, saved, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestLargeReportHasTheGivenSizeAndTheProportionsOfARealOne(t *testing.T) {
	dir := t.TempDir()
	if err := run([]string{"reports", dir, "1", "4"}); err != nil {
		t.Fatal(err)
	}

	data := read(t, dir, "model-0/run-0/benchmarks.json")
	var report struct{ Benchmarks []map[string]json.RawMessage }
	if err := json.Unmarshal(data, &report); err != nil {
		t.Fatal(err)
	}
	if len(report.Benchmarks) != sweepSize {
		t.Fatalf("the report has %d benchmarks", len(report.Benchmarks))
	}

	// The sizes that are wanted are those in a real sweep of 4 MB.
	checkSize := func(name string, text []byte, want float64) {
		if ratio := float64(len(text)) / want; ratio < 0.85 || ratio > 1.15 {
			t.Errorf("%s has %d bytes, want about %.0f", name, len(text), want)
		}
	}
	checkSize("the report", data, 4e6)
	for key, want := range map[string]float64{"config": 2600, "metrics": 66_000, "requests": 725_000} {
		checkSize(key, report.Benchmarks[0][key], want)
	}
}
