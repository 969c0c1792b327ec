package powersched

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A sink keeps what Read finds.
type sink struct {
	runs     []*record.Run
	problems []string
	notes    []string
}

func (s *sink) Record(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		s.runs = append(s.runs, rec)
	case *record.Problem:
		s.problems = append(s.problems, fmt.Sprintf("%d: %s", rec.Line, rec.Message))
	}
}

func (s *sink) Verbatim(rec record.Record, _ []byte) { s.Record(rec) }
func (s *sink) Note(message string)                  { s.notes = append(s.notes, message) }
func (s *sink) Release()                             {}

// values returns a metric of each run that has it.
func (s *sink) values(metric string) []float64 {
	var values []float64
	for _, run := range s.runs {
		if value, ok := run.Metrics.Lookup(metric); ok {
			values = append(values, value)
		}
	}
	return values
}

// A testLog is a log, and how it is to be read.
type testLog struct {
	// path is "lambda_800.log" unless it is given.
	path  string
	text  string
	scope Scope
	all   bool
}

func (l testLog) tryRead(t *testing.T) (*sink, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if l.path == "" {
		l.path = "lambda_800.log"
	}

	file := source.OnDisk(fixture.Write(t, l.path, l.text), source.DefaultLimits())
	content, err := file.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()

	found := &sink{}
	return found, Read(&scan.Input{File: file, Content: content, Sink: found, All: l.all}, l.scope)
}

func (l testLog) read(t *testing.T) *sink {
	t.Helper()
	found, err := l.tryRead(t)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func wantList[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// episodeLine returns the line of an episode whose agent cost €900, and which has the given fields too.
func episodeLine(number int, fields string) string {
	return fmt.Sprintf("  Episode %d: Agent Cost=€900, %s\n", number, fields)
}

func TestALogIsKnownByAnEpisodeWithSavings(t *testing.T) {
	line := episodeLine(1, "Savings=€1/€2")
	if !IsLog([]byte(line)) || !IsLog([]byte(strings.ReplaceAll(line, " ", "\u00a0"))) {
		t.Errorf("%q is not taken for a log", line)
	}

	for _, text := range []string{"Episode 1: Reward=3", "Episode 1, Step 5, Savings=3"} {
		if IsLog([]byte(text)) {
			t.Errorf("%q is taken for a log", text)
		}
	}
}

func TestALogWithoutEpisodesIsSkipped(t *testing.T) {
	_, err := testLog{text: "Total Savings: €80\n"}.tryRead(t)
	if _, ok := errors.AsType[*scan.Skip](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestFiguresAreReadWhateverSurroundsThem(t *testing.T) {
	wants := map[string]float64{
		"Savings=€1,234/€5":                 1234,
		"Savings = €-7.5/€5":                -7.5,
		"Savings=â‚¬12/â‚¬5":                12,
		"Savings=\x1b[32m€12\x1b[0m/€5":     12,
		"Savings=€12/n/a, Savings=€99/€100": 12,
	}
	for fields, want := range wants {
		found := testLog{text: episodeLine(1, fields)}.read(t)
		wantList(t, fields, found.values("savings"), want)
	}
}

func TestALineThatWasCutShortIsAProblem(t *testing.T) {
	whole := episodeLine(1, "Savings=€10/€5, Agent Occupancy (Nodes)=40.00%")
	for _, fields := range []string{"Sav", "Savings=€20/€5", "Savings=€20/€5, Agent Occupancy (Nodes)=4"} {
		found := testLog{text: whole + episodeLine(2, fields)}.read(t)
		wantList(t, fields, found.values("savings"), 10)
		wantList(t, fields, found.problems, "2: the episode line is incomplete")
	}
}

func TestTheOraclesFiguresMayBeMissing(t *testing.T) {
	text := episodeLine(1, "Savings=€10/€5, OracleLiq=€3") + episodeLine(2, "Savings=€20/€5")
	found := testLog{text: text, scope: PerEpisode}.read(t)
	wantList(t, "savings", found.values("savings"), 10, 20)
}

func TestALogThatEndsEarlyIsAProblem(t *testing.T) {
	text := "Evaluation period: 2 months (4 episodes, each of 2 weeks)\n" + episodeLine(1, "Savings=€10/€5")
	wantList(t, "problems", testLog{text: text}.read(t).problems, "2: the log ends after episode 1 of 4")
}

func TestRunningTotalsStartAgainInAJoinedLog(t *testing.T) {
	one := episodeLine(1, "Savings=€10/€5") + episodeLine(2, "Savings=€25/€5")
	found := testLog{text: one + one, scope: Cumulative}.read(t)
	wantList(t, "savings", found.values("savings"), 10, 15, 10, 15)
}

func TestAGapInRunningTotalsLeavesTheNextSavingsOut(t *testing.T) {
	text := episodeLine(1, "Savings=€10/€5") + episodeLine(3, "Savings=€45/€5") + episodeLine(4, "Savings=€50/€5")
	found := testLog{text: text, scope: Cumulative}.read(t)

	wantList(t, "savings", found.values("savings"), 10, 5)
	if len(found.problems) != 1 || !strings.HasPrefix(found.problems[0], "2: episode 2 is missing") {
		t.Errorf("the problems are %q", found.problems)
	}
}

func TestThePathGivesTheSweepAndLambda(t *testing.T) {
	tests := []struct{ path, sweep, lambda string }{
		{path: "a/lambda_800.log", sweep: "a", lambda: "800"},
		{path: "a/logs/Lambda=2.5.log", sweep: "a", lambda: "2.5"},
		{path: "logs/lambda7.log", sweep: ".", lambda: "7"},
	}
	for _, test := range tests {
		run := testLog{path: test.path, text: episodeLine(1, "Savings=€1/€2")}.read(t).runs[0]

		got := []string{run.Config.Get("sweep").String(), run.Config.Get("lambda").String(), run.Axis}
		wantList(t, test.path, got, test.sweep, test.lambda, "lambda")
		roles := []string{run.Roles.Get("sweep"), run.Roles.Get("episode")}
		wantList(t, "roles", roles, record.RolePath, record.RolePerRun)
	}
}

func TestANameWithoutLambdaGetsANote(t *testing.T) {
	found := testLog{path: "eval.log", text: episodeLine(1, "Savings=€1/€2")}.read(t)
	if len(found.notes) != 1 || !strings.Contains(found.notes[0], "give --set lambda=N") {
		t.Errorf("the notes are %q", found.notes)
	}
}
