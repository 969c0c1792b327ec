package sacct

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const pipeHeader = "JobID|Submit|Elapsed|NCPUS|NNodes\n"

func describeText(t *testing.T, text string, options Options) Result {
	t.Helper()
	files := source.Walk([]string{"-"}, strings.NewReader(text), source.DefaultLimits())
	results := slices.Collect(Describe(files, options))
	if len(results) != 1 {
		t.Fatalf("got %d results", len(results))
	}
	return results[0]
}

func workloadOf(t *testing.T, text string, options Options) *record.Workload {
	t.Helper()
	result := describeText(t, text, options)
	if result.Workload == nil {
		t.Fatalf("no workload, only %v", result.Problems)
	}
	return result.Workload
}

func wantNear(t *testing.T, what string, got *float64, want float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is missing", what)
		return
	}
	fixture.Near(t, what, *got, want, 1e-12)
}

// Each layout holds two jobs, an hour apart: 1 h on 1 node of 4 cores, and 3 h on 4 nodes of 512.
func TestEveryLayoutGivesTheSameJobs(t *testing.T) {
	const pipeRows = "1|2026-03-01T08:10:00|01:00:00|4|1\n2|2026-03-01T09:50:00|0-03:00|2K|4\n"

	layouts := map[string]string{
		"pipes":              pipeHeader + pipeRows,
		"a pasted command":   "$ sacct -P --format=JobID,Submit,Elapsed,NCPUS,NNodes\n" + pipeHeader + pipeRows,
		"joined logs":        pipeHeader + "\n\ufeff" + pipeHeader + pipeRows,
		"a header in colour": "\x1b[1m" + strings.Replace(pipeHeader, "\n", "\x1b[0m\n", 1) + pipeRows,
		"CSV with epochs":    "timestamp,duration,nodes,cores_per_node\n1772352600,3600,1,4\n1772358600,10800,4,512\n",
		"spaces": "Submit ElapsedRaw NCPUS NNodes\n" +
			"2026-03-01T08:10:00 3600 4 1\n2026-03-01T09:50:00 10800 2048 4\n",
		"fixed widths, one exceeded": "" +
			"JobID  Name              Submit NCPUS  Elapsed NNodes\n" +
			"----- ----- ------------------- ----- -------- ------\n" +
			"1       a b 2026-03-01T08:10:00     4 01:00:00      1\n" +
			"2           2026-03-01T09:50:00 00002048 03:00:00      4\n",
	}
	for name, text := range layouts {
		t.Run(name, func(t *testing.T) {
			w := workloadOf(t, text, Defaults())
			if w.Jobs != 2 || w.SkippedRows != 0 || w.HoursObserved != 2 {
				t.Errorf("got %d jobs in %d hours, and skipped %v", w.Jobs, w.HoursObserved, w.Skipped)
			}
			wantNear(t, "duration", w.DurationHours.Mean, 2)
			wantNear(t, "nodes", w.Nodes.Mean, 2.5)
			wantNear(t, "cores", w.Cores.Mean, 258)
		})
	}
}

func TestBadRowsAreNamedAndStepsAreNot(t *testing.T) {
	result := describeText(t, pipeHeader+`1|2026-03-01T08:10:00|60|1M|1
1.batch|2026-03-01T08:10:00|60|4|1
2|Unknown|60|4|1
3|2026-03-01T08:10:00|INVALID|4|1
4|2026-03-01T08:10:00|60|4|-1
5|2026-03-01T08:10:00|60||1
6|2026-03-01T08:10:00|60
`, Defaults())

	var got []string
	for _, problem := range result.Problems {
		got = append(got, problem.Error())
	}
	want := []string{
		"(stdin):4: the row is skipped: no submit time like 2026-03-01T10:00:00",
		"(stdin):5: the row is skipped: no elapsed time",
		"(stdin):6: the row is skipped: no node count",
		"(stdin):7: the row is skipped: no core count",
		"(stdin):8: the row is skipped: wrong number of fields",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	w := result.Workload
	if w.Jobs != 1 || w.StepRows != 1 || w.SkippedRows != 5 {
		t.Errorf("got %d jobs, %d steps and %d skipped rows", w.Jobs, w.StepRows, w.SkippedRows)
	}
	wantNear(t, "cores", w.Cores.Mean, 1048576)
}

func TestAllBadRowsAreCountedThoughFewAreNamed(t *testing.T) {
	text := pipeHeader + "1|2026-03-01T08:10:00|60|4|1\n" + strings.Repeat("2|never|60|4|1\n", 30)
	result := describeText(t, text, Defaults())
	if len(result.Problems) != 20 || result.Workload.SkippedRows != 30 {
		t.Errorf("named %d, and counted %d", len(result.Problems), result.Workload.SkippedRows)
	}
}

func TestSinceIsIncludedAndUntilIsNot(t *testing.T) {
	text := pipeHeader
	for hour := range 4 {
		text += fmt.Sprintf("%d|2026-03-01T0%d:00:00|60|%d|1\n", hour, hour, hour)
	}
	options := Defaults()
	options.Since = time.Date(2026, time.March, 1, 1, 0, 0, 0, time.UTC)
	options.Until = time.Date(2026, time.March, 1, 3, 0, 0, 0, time.UTC)

	result := describeText(t, text, options)
	wantNear(t, "the mean of the hours that were kept", result.Workload.Cores.Mean, 1.5)
	if result.Workload.SkippedRows != 2 || len(result.Problems) > 0 {
		t.Errorf("skipped %v, with the problems %v", result.Workload.Skipped, result.Problems)
	}
}

func TestALogThatCannotBeUsedSaysWhy(t *testing.T) {
	tests := []struct{ text, want string }{
		{text: "1|2026-03-01T08:10:00|60|4|1\n", want: "found no header with a Submit column"},
		{text: "Submit|Elapsed|NCPUS\n", want: ":1: no column NNodes or AllocNodes or nodes; the header has Submit, "},
		{text: pipeHeader + "1.0|x|1|1|1\n2|x\n", want: "can be used; 1 job step; wrong number of fields: 1 row"},
		{text: "version https://git-lfs.github.com/spec/v1\n", want: "Git LFS pointer"},
	}
	for _, test := range tests {
		result := describeText(t, test.text, Defaults())
		if result.Workload != nil || !strings.Contains(fmt.Sprint(result.Problems), test.want) {
			t.Errorf("%q gives %v, want %q", test.text, result.Problems, test.want)
		}
	}
}
