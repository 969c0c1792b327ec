package sweep

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// printsBusy is a script whose one metric, busy, is the value with a half added.
const printsBusy = `echo '{"busy": {}.5}'`

// A testSweep holds the options of a sweep, and all that it has given.
type testSweep struct {
	Options
	runs     []*record.Run
	messages []string
}

// newTestSweep prepares to sweep the key n over a shell script, with its logs in "logs" below a fresh working folder.
func newTestSweep(t *testing.T, script string, values ...float64) *testSweep {
	t.Helper()
	t.Chdir(t.TempDir())

	s := &testSweep{Options: Defaults()}
	s.Command = []string{fixture.Tool(t, "sh"), "-c", script}
	s.Dir = "logs"
	s.Key = "n"
	s.Schedule.Values = values
	s.Limits = source.DefaultLimits()

	s.Say = func(format string, args ...any) {
		s.messages = append(s.messages, fmt.Sprintf(format, args...))
	}
	s.Emit = func(records []record.Record) error {
		for _, rec := range records {
			if run, isRun := rec.(*record.Run); isRun {
				s.runs = append(s.runs, run)
			}
		}
		return nil
	}
	return s
}

func (s *testSweep) run(t *testing.T) Summary {
	t.Helper()

	summary, err := Run(t.Context(), s.Options)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// wantPoints checks the axis of every run and its value, each given as in "n=1".
func (s *testSweep) wantPoints(t *testing.T, want ...string) {
	t.Helper()

	got := lists.Map(s.runs, func(run *record.Run) string {
		return run.Axis + "=" + run.Config.Get(run.Axis).String()
	})
	if !slices.Equal(got, want) {
		t.Fatalf("got the points %q, want %q", got, want)
	}
}

func (s *testSweep) wantMessage(t *testing.T, want string) {
	t.Helper()
	if !slices.Contains(s.messages, want) {
		t.Errorf("got the messages %q, want %q", s.messages, want)
	}
}

// wantFiles checks the files in the folder, apart from the two that every sweep makes.
func (s *testSweep) wantFiles(t *testing.T, want ...string) {
	t.Helper()
	want = append(want, "sweep.keys", "sweep.lock")

	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if got := lists.Map(entries, os.DirEntry.Name); !slices.Equal(got, want) {
		t.Errorf("got the files %q, want %q", got, want)
	}
}

func TestEachValueGivesALogAndItsRuns(t *testing.T) {
	s := newTestSweep(t, printsBusy, 2, 1)

	if summary := s.run(t); summary != (Summary{Usable: 2}) {
		t.Errorf("got %+v", summary)
	}
	s.wantPoints(t, "n=1", "n=2")
	s.wantFiles(t, "command.sha256", "n_1.log", "n_2.log")
	if busy := s.runs[1].Metrics.Get("busy"); busy != 2.5 {
		t.Errorf("busy is %v at n=2, want 2.5", busy)
	}
}

func TestARerunDoesOnlyTheValuesThatFailed(t *testing.T) {
	const failsAt1 = `echo {} >> calls; [ {} != 1 ] || [ -e mended ] || { echo oops >&2; exit 7; }; `
	s := newTestSweep(t, failsAt1+printsBusy, 1, 2)

	summary := s.run(t)
	want := record.Problem{
		Source:  "logs/n_1.failed",
		Message: "n=1: the command failed: exit status 7; see " + filepath.Join("logs", "n_1.stderr"),
	}
	if summary.Usable != 1 || summary.Problems != 1 || *summary.FirstProblem != want {
		t.Errorf("got %+v, want one run and the problem %v", summary, want)
	}
	s.wantFiles(t, "command.sha256", "n_1.failed", "n_1.stderr", "n_2.log")

	fixture.Write(t, "mended", "")
	s.run(t)
	s.wantMessage(t, "[2] n=2: 1 run, from the saved log")
	s.wantFiles(t, "command.sha256", "n_1.log", "n_2.log")
	if calls := fixture.Read(t, "calls"); calls != "1\n2\n1\n" {
		t.Errorf("the command ran for %q", calls)
	}
}

func TestUnusableOutputIsAFailure(t *testing.T) {
	for script, want := range map[string]string{
		"echo hello {}":                   "n=1: its output holds no results that bx-scan reads",
		printsBusy + `; echo '{"busy": '`: "n=1: its output is unusable: ",
	} {
		s := newTestSweep(t, script, 1)

		problem := s.run(t).FirstProblem
		if problem == nil || !strings.HasPrefix(problem.Message, want) {
			t.Errorf("%s: got %v, want %q", script, problem, want)
		}
		s.wantPoints(t)
		s.wantFiles(t, "command.sha256", "n_1.failed")
	}
}

func TestARerunWithAnotherCommandWarns(t *testing.T) {
	s := newTestSweep(t, printsBusy, 1)
	s.run(t)

	s.Command[2] = "exit {}"
	s.run(t)
	s.wantMessage(t, "warning: logs was started with another command, and its finished logs are reused")
}

func TestFinishedRecordsGetTheValueToo(t *testing.T) {
	s := newTestSweep(t, `echo '{"kind":"run","config":{"gpu":"a"},"metrics":{"busy":{}}}'`, 3)
	s.run(t)
	s.wantPoints(t, "n=3")
}

func TestALoadStepLiesOnTheSweptAxisAndKeepsItsLoad(t *testing.T) {
	operations := fixture.Read(t, fixture.Root("testdata", "load", "plain.jsonl"))
	s := newTestSweep(t, "cat operations_{}", 9)
	fixture.Write(t, "operations_9", operations)

	s.run(t)
	s.wantPoints(t, "n=9", "n=9")
	if step := s.runs[1]; step.Config.Get("load").String() != "2" || step.Roles.Get("load") != "load" {
		t.Errorf("got the config %v and the roles %v", step.Config, step.Roles)
	}
}

func TestASecondSweepInTheFolderIsRefusedUntilTheFirstEnds(t *testing.T) {
	s := newTestSweep(t, printsBusy, 1)
	second := s.Options

	var refusal error
	s.Emit = func([]record.Record) error {
		_, refusal = Run(t.Context(), second)
		return nil
	}
	s.run(t)

	if refusal == nil || !strings.HasPrefix(refusal.Error(), "another sweep is running in logs") {
		t.Errorf("got %v, want a refusal", refusal)
	}
	if _, err := Run(t.Context(), second); err != nil {
		t.Errorf("the folder stays locked: %v", err)
	}
}

func TestTheMetricSteersASearch(t *testing.T) {
	s := newTestSweep(t, printsBusy)
	s.Metric = "busy"
	s.Schedule = Schedule{
		Min: 1, Max: 100, Reference: 8, BracketSteps: 2, BracketFactor: 2, TargetMin: 5, TargetMax: 50, Points: 4,
	}

	s.run(t)
	s.wantPoints(t, "n=8", "n=4", "n=16", "n=32")
	s.wantMessage(t, "warning: busy rose only to 32.5, short of the target 50; raise --bracket-steps or --max-lambda")
}

func TestAnInterruptedSweepLeavesNoPartOfALog(t *testing.T) {
	s := newTestSweep(t, printsBusy, 1, 2)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s.Emit = func([]record.Record) error {
		interrupt()
		return nil
	}

	_, err := Run(ctx, s.Options)
	if err == nil || !strings.HasPrefix(err.Error(), "interrupted") {
		t.Errorf("got %v, want an interruption", err)
	}
	s.wantFiles(t, "command.sha256", "n_1.log")
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"name a folder":                 func(o *Options) { o.Dir = "" },
		"--key must be a name":          func(o *Options) { o.Key = "../n" },
		"give a command after --":       func(o *Options) { o.Command = []string{"echo"} },
		"cannot run bx-none":            func(o *Options) { o.Command = []string{"bx-none", "{}"} },
		"--max-lambda is below":         func(o *Options) { o.Schedule.Max = 1 },
		"--bracket-factor must be":      func(o *Options) { o.Schedule.BracketFactor = 1 },
		"--target-occupancy-max is":     func(o *Options) { o.Schedule.TargetMax = 0 },
		"1 lies outside the limits":     func(o *Options) { o.BoundsGiven = true },
		"1 lies outside the limits 100": func(o *Options) { o.Key = "lambda" },
		"cannot steer: unknown metric":  func(o *Options) { o.Schedule.Values = nil },
	} {
		s := newTestSweep(t, printsBusy, 1)
		spoil(&s.Options)

		_, err := Run(t.Context(), s.Options)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
