package command

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func statOf(t *testing.T, stats []*record.Stat, name, metric string) *record.Stat {
	t.Helper()
	i := slices.IndexFunc(stats, func(s *record.Stat) bool { return s.Config.Get("name").String() == name && s.Metric == metric })
	if i < 0 {
		t.Fatalf("no %s of %s", metric, name)
	}
	return stats[i]
}

func TestMicrobenchmarksMatchTheirToolsOwnFigures(t *testing.T) {
	scanned := func(path string) []*record.Stat {
		return only[*record.Stat](t, pipe(t, "", "bx-scan", "--strict", path, "|", "bx-cv"))
	}
	matches := func(pattern string) []string {
		paths, _ := filepath.Glob(fixture.Shared(t, "micro/"+pattern))
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		return paths
	}
	for _, path := range matches("hyperfine/*.json") {
		for _, want := range fixture.JSON[struct {
			Results []struct {
				Command      string
				Mean, Stddev float64
			}
		}](t, path).Results {
			s := statOf(t, scanned(path), want.Command, "time")
			fixture.Near(t, path, *s.Mean, want.Mean, 1e-12)
			fixture.Near(t, path, *s.Std, want.Stddev, 1e-11)
		}
	}
	for _, path := range matches("gbench/*reps.json") {
		for _, row := range fixture.JSON[struct {
			Benchmarks []struct {
				Name      string  `json:"run_name"`
				Aggregate string  `json:"aggregate_name"`
				Time      float64 `json:"real_time"`
			}
		}](t, path).Benchmarks {
			if s := statOf(t, scanned(path), row.Name, "time"); row.Aggregate == "cv" {
				if fixture.Near(t, path, *s.CV, 100*row.Time, 1e-10); !strings.Contains(flagTypes(s.Flags), "within-process") {
					t.Errorf("%s is not flagged", path)
				}
			}
		}
	}
	for _, dir := range matches("criterion/*") {
		want := fixture.JSON[struct {
			Mean struct {
				Estimate float64 `json:"point_estimate"`
			}
		}](t, dir+"/new/estimates.json")
		s := statOf(t, scanned(dir), filepath.Base(dir), "time")
		if fixture.Near(t, dir, *s.Mean, want.Mean.Estimate, 1e-12); s.N != 100 {
			t.Errorf("%s has %d samples", dir, s.N)
		}
	}
	for _, path := range matches("jmh/*.json") {
		stats := scanned(path)
		for _, want := range fixture.JSON[[]struct {
			Benchmark string
			Primary   struct{ Score float64 } `json:"primaryMetric"`
		}](t, path) {
			if !slices.ContainsFunc(stats, func(s *record.Stat) bool {
				return s.Config.Get("name").String() == want.Benchmark && digits(*s.Mean, want.Primary.Score) > 10
			}) {
				t.Errorf("%s: no mean of %s is its score", path, want.Benchmark)
			}
		}
	}
}

func TestMixedFolderIsAccountedFor(t *testing.T) {
	runs := pipe(t, "", "bx-scan", "--strict", fixture.Shared(t, "llm"), fixture.Shared(t, "micro"))
	for _, folder := range []string{"guidellm-0.2/repeats", "vllm/repeats", "zsh-", "gobench/perf-old", "kapper-1.5"} {
		if !slices.ContainsFunc(only[*record.Group](t, pipe(t, runs, "bx-group")), func(g *record.Group) bool {
			return strings.Contains(flagTypes(g.Flags), "mixed") && slices.ContainsFunc(g.Runs, func(r record.RunRef) bool { return strings.Contains(r.Source, folder) })
		}) {
			t.Errorf("%s is not flagged as mixed", folder)
		}
	}
	if split := pipe(t, runs, "bx-group", "--split"); strings.Contains(split, `"mixed"`) {
		t.Error("--split leaves mixed groups")
	}
}

func tarOf(t testing.TB, dir string, wrap func(io.Writer) io.WriteCloser) string {
	var out bytes.Buffer
	packed := wrap(&out)
	w := tar.NewWriter(packed)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close(), packed.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var (
	gzipped = func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }
	zstded  = func(w io.Writer) io.WriteCloser { packed, _ := zstd.NewWriter(w); return packed }
	places  = regexp.MustCompile(`"(?:source|message|run)":"[^"]*",?`)
)

func zipOf(t testing.TB, dir string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestArchivesGiveTheFoldersStatistics(t *testing.T) {
	check := func(t *testing.T, dir string) {
		statsOf := func(stdin, path string) string {
			stats, _, _ := strings.Cut(pipe(t, stdin, "bx-scan", path, "|", "bx-cv"), `{"kind":"run"`)
			return places.ReplaceAllString(stats, "")
		}
		want := statsOf("", dir)
		for name, archive := range map[string]string{"a.tar.gz": tarOf(t, dir, gzipped), "a.tar.zst": tarOf(t, dir, zstded), "a.zip": zipOf(t, dir)} {
			outer := t.TempDir()
			path := fixture.Write(t, filepath.Join(outer, name), archive)
			if statsOf("", path) != want || statsOf(archive, "-") != want || statsOf(tarOf(t, outer, gzipped), "-") != want {
				t.Errorf("%s differs from its folder", name)
			}
		}
	}
	t.Run("demo", func(t *testing.T) { check(t, fixture.Root("testdata", "demo")) })
	for _, dir := range []string{"repeatability/results", "nixl/scenario/nixl-ep-demo_2026-08-20_10-00-00", "micro/criterion"} {
		t.Run(dir, func(t *testing.T) { check(t, fixture.Shared(t, dir)) })
	}
}

func TestLinksInZipsAreFollowed(t *testing.T) {
	report := fixture.Read(t, fixture.Root("testdata", "demo", "chat-1b-16c-0.18.0", "run-1", "benchmarks.json"))
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	add := func(name string, mode os.FileMode, content string) error {
		header := &zip.FileHeader{Name: name}
		header.SetMode(mode)
		member, err := w.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(member, content)
		}
		return err
	}
	if err := errors.Join(add("run/benchmarks.json", 0o644, report), add("run/test-metadata.json", os.ModeSymlink, "../settings/common.txt"),
		add("settings/common.txt", 0o644, `{"platform": "by-link"}`), w.Close()); err != nil {
		t.Fatal(err)
	}
	if out := pipe(t, archive.String(), "bx-scan"); strings.Count(out, `"platform":"by-link"`) != 3 {
		t.Errorf("the linked sidecar did not reach the three runs: %s", out)
	}
}

func TestDamagedArchivesAreProblems(t *testing.T) {
	dir := fixture.Root("testdata", "demo")
	flip := func(text string, at int) string { return text[:at] + string(text[at]^0x55&0x7f) + text[at+1:] }
	tarGz, zipped := tarOf(t, dir, gzipped), zipOf(t, dir)
	for name, damaged := range map[string]string{"checksum": flip(tarGz, len(tarGz)-6), "truncated": tarGz[:len(tarGz)/2], "zip member": flip(zipped, 400), "zip end": zipped[:len(zipped)-30]} {
		if out, _, _ := call(damaged, "bx-scan"); len(only[*record.Problem](t, out)) == 0 || strings.Count(out, `"kind":"run"`) >= 60 {
			t.Errorf("%s: no problem, or every run was read", name)
		}
	}
}

func TestShardsGiveTheSameReport(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(fixture.Root("testdata", "demo"))); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "copy"), os.DirFS(filepath.Join(dir, "chat-1b-16c-0.18.0", "run-1"))); err != nil {
		t.Fatal(err)
	}
	fixture.Write(t, filepath.Join(dir, "a", "cut.json"), `{"benchmarks":[`)
	fixture.Write(t, filepath.Join(dir, "z", "cut.json"), `{"results":[{"command":"x","mean":1,"times":[1,2,3],"exit_codes":[0,1,0]}]}{`)
	fixture.Write(t, filepath.Join(dir, "m", "h.json"), `{"results":[{"command":"y","mean":1,"times":[1,2,3],"exit_codes":[0,1,0]}]}`)
	shards, _ := filepath.Glob(filepath.Join(dir, "*"))
	var parts []string
	for _, shard := range slices.Backward(shards) {
		out, _, _ := call("", "bx-scan", shard)
		parts = append(parts, out)
	}
	whole := pipe(t, "", "bx-scan", dir)
	for _, format := range []string{"md", "csv", "json", "html"} {
		report := func(runs string) string { return pipe(t, runs, "bx-group", "|", "bx-cv", "|", "bx-render", format) }
		if report(strings.Join(parts, "")) != report(whole) || report(strings.Join(slices.Concat(parts[3:], parts[:3]), "")) != report(whole) {
			t.Errorf("%s depends on the order of the shards", format)
		}
	}
	if out := pipe(t, whole, "bx-render", "json"); !json.Valid([]byte(out)) {
		t.Error("the JSON document is invalid")
	}
}
