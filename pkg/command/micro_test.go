package command

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// microFiles returns the reference files of microbenchmarks that match a pattern. There must be some.
func microFiles(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(fixture.Shared(t, "micro/"+pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

// microStats returns the statistics of the results at a path, all of which must be readable.
func microStats(t *testing.T, path string) []*record.Stat {
	t.Helper()
	return only[*record.Stat](t, pipe(t, "", "bx-scan", "--strict", path, "|", "bx-cv"))
}

// timeStat returns the statistics of the named benchmark's time.
func timeStat(t *testing.T, stats []*record.Stat, name string) *record.Stat {
	t.Helper()
	for _, stat := range stats {
		if stat.Metric == "time" && stat.Config.Get("name").String() == name {
			return stat
		}
	}
	t.Fatalf("no time of %s", name)
	return nil
}

func TestHyperfineMatchesItsOwnFigures(t *testing.T) {
	type export struct {
		Results []struct {
			Command string
			Mean    float64
			Stddev  float64
		}
	}

	for _, path := range microFiles(t, "hyperfine/*.json") {
		stats := microStats(t, path)
		for _, want := range fixture.JSON[export](t, path).Results {
			stat := timeStat(t, stats, want.Command)
			fixture.Near(t, path+" mean", *stat.Mean, want.Mean, 1e-12)
			fixture.Near(t, path+" std", *stat.Std, want.Stddev, 1e-11)
		}
	}
}

func TestGoogleBenchmarkMatchesItsOwnFigures(t *testing.T) {
	type report struct {
		Benchmarks []struct {
			Name      string  `json:"run_name"`
			Aggregate string  `json:"aggregate_name"`
			Time      float64 `json:"real_time"`
		}
	}

	for _, path := range microFiles(t, "gbench/*reps.json") {
		stats := microStats(t, path)
		for _, row := range fixture.JSON[report](t, path).Benchmarks {
			stat := timeStat(t, stats, row.Name)
			if row.Aggregate != "cv" {
				continue
			}

			// The tool writes a fraction, and bx a percentage.
			fixture.Near(t, path, *stat.CV, 100*row.Time, 1e-10)
			if !strings.Contains(flagTypes(stat.Flags), record.FlagWithinProcess) {
				t.Errorf("%s is not flagged", path)
			}
		}
	}
}

func TestCriterionMatchesItsOwnFigures(t *testing.T) {
	type estimates struct {
		Mean struct {
			Estimate float64 `json:"point_estimate"`
		}
	}

	for _, dir := range microFiles(t, "criterion/*") {
		want := fixture.JSON[estimates](t, dir+"/new/estimates.json")
		stat := timeStat(t, microStats(t, dir), filepath.Base(dir))
		fixture.Near(t, dir, *stat.Mean, want.Mean.Estimate, 1e-12)
		if stat.N != 100 {
			t.Errorf("%s has %d samples", dir, stat.N)
		}
	}
}

func TestJMHMatchesItsOwnFigures(t *testing.T) {
	type entry struct {
		Benchmark string
		Primary   struct{ Score float64 } `json:"primaryMetric"`
	}

	for _, path := range microFiles(t, "jmh/*.json") {
		stats := microStats(t, path)
		for _, want := range fixture.JSON[[]entry](t, path) {
			// One name may have several sets of parameters.
			hasScore := func(stat *record.Stat) bool {
				isNear := math.Abs(*stat.Mean-want.Primary.Score) <= 1e-10*want.Primary.Score
				return isNear && stat.Config.Get("name").String() == want.Benchmark
			}
			if !slices.ContainsFunc(stats, hasScore) {
				t.Errorf("%s: no mean of %s is its score", path, want.Benchmark)
			}
		}
	}
}

func TestMixedFolderIsAccountedFor(t *testing.T) {
	runs := pipe(t, "", "bx-scan", "--strict", fixture.Shared(t, "llm"), fixture.Shared(t, "micro"))

	var mixed []record.RunRef
	for _, group := range only[*record.Group](t, pipe(t, runs, "bx-group")) {
		if strings.Contains(flagTypes(group.Flags), record.FlagMixed) {
			mixed = append(mixed, group.Runs...)
		}
	}
	for _, folder := range []string{"zsh-", "gobench/perf-old", "kapper-1.5"} {
		isInFolder := func(run record.RunRef) bool { return strings.Contains(run.Source, folder) }
		if !slices.ContainsFunc(mixed, isInFolder) {
			t.Errorf("%s is not flagged as mixed", folder)
		}
	}

	if split := pipe(t, runs, "bx-group", "--split"); strings.Contains(split, `"mixed"`) {
		t.Error("--split leaves mixed groups")
	}
}

func TestMeasurementsThatPytestNotesDoNotPartItsRepeats(t *testing.T) {
	const session = `{"machine_info": {}, "benchmarks": [{"name": "a",` +
		`"extra_info": {"peak_mb": %d}, "stats": {"mean": 1}}]}`

	records := pipe(t, fmt.Sprintf(session+"\n"+session, 70, 71), "bx-scan", "|", "bx-group")
	groups := only[*record.Group](t, records)
	if len(groups) != 1 || strings.Contains(flagTypes(groups[0].Flags), record.FlagMixed) {
		t.Errorf("got %s", records)
	}
}
