// Package formattest helps the tests of formats. [Scan] takes sample files as
// text, reads them as bx-scan would, and gives all that the scan found. It also
// checks what must hold for every format, so each test of a reader tests that too.
package formattest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/format"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Files holds the text of each file by its path.
type Files map[string]string

// A Result is what a scan found.
type Result struct {
	Runs []*record.Run
	// Problems are worded as on stderr: "file:line: message".
	Problems []string
	Notes    []string
	// Skips says why each file was passed over.
	Skips map[string]scan.Skip
}

// Read scans one file that the user named, with the default options.
func Read(t *testing.T, name, text string) Result {
	t.Helper()
	return Scan(t, format.Options{}, Files{name: text}, name)
}

// Scan writes the files in a new working folder, and reads the operands. Without any, it walks that folder.
func Scan(t *testing.T, options format.Options, files Files, operands ...string) Result {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		fixture.Write(t, path, text)
	}
	if len(operands) == 0 {
		operands = []string{"."}
	}

	result := scanOnce(t, options, operands)
	for _, run := range result.Runs {
		checkRoles(t, run)
	}

	options.All = !options.All
	other := scanOnce(t, options, operands)
	identity := func(run *record.Run) string { return run.Run }
	if !slices.Equal(lists.Map(result.Runs, identity), lists.Map(other.Runs, identity)) {
		t.Error("--all changes the identities of the runs")
	}
	return result
}

func scanOnce(t *testing.T, options format.Options, operands []string) Result {
	t.Helper()
	found := &observer{Result: Result{Skips: map[string]scan.Skip{}}}
	take := func(rec record.Record) error {
		if run, ok := rec.(*record.Run); ok {
			found.Runs = append(found.Runs, run)
		}
		return nil
	}

	files := source.Walk(operands, nil, source.DefaultLimits())
	scanOptions := scan.Options{Read: format.Reader(options), Companion: format.Companions(options)}
	if err := scan.Records(files, scanOptions, take, found); err != nil {
		t.Fatal(err)
	}
	return found.Result
}

// checkRoles fails the test unless a run has the roles that decoding gives to one that was saved without any.
// The roles of settings and lengths are apart from this, as no release saved runs that need them.
func checkRoles(t *testing.T, run *record.Run) {
	t.Helper()
	saved := *run
	saved.Roles = nil
	line, err := record.Append(nil, &saved)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := record.Decode(line)
	if err != nil {
		t.Fatal(err)
	}

	isComparable := func(role record.Entry[string]) bool {
		declared := run.Roles.Get(role.Key)
		return !settings.IsSetting(declared) && declared != record.RoleLength
	}
	got := lists.Filter(run.Roles, isComparable)
	want := lists.Filter(decoded.(*record.Run).Roles, isComparable)
	if !slices.Equal(got, want) {
		t.Errorf("the run has the roles %v, and a saved one gets %v", got, want)
	}
}

// An observer fills in a Result.
type observer struct{ Result }

func (o *observer) Problem(problem *record.Problem) { o.Problems = append(o.Problems, problem.Error()) }

func (o *observer) Note(message string) { o.Notes = append(o.Notes, message) }

func (o *observer) Done(outcome scan.FileOutcome) {
	if outcome.Skip != nil {
		o.Skips[outcome.Name] = *outcome.Skip
	}
}

// Clean returns the runs. It stops the test unless there are n of them, and no problem.
func (r Result) Clean(t *testing.T, n int) []*record.Run {
	t.Helper()
	if len(r.Runs) != n || len(r.Problems) > 0 {
		t.Fatalf("got %d runs, want %d; problems: %q; skips: %v", len(r.Runs), n, r.Problems, r.Skips)
	}
	return r.Runs
}

// WantProblems checks that there is one problem for each text, and that it holds that text.
func (r Result) WantProblems(t *testing.T, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(r.Problems, texts, strings.Contains) {
		t.Errorf("the problems are %q, want %q", r.Problems, texts)
	}
}

// WantNotes is [Result.WantProblems] for notes.
func (r Result) WantNotes(t *testing.T, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(r.Notes, texts, strings.Contains) {
		t.Errorf("the notes are %q, want %q", r.Notes, texts)
	}
}

// WantSkip checks that a file was passed over as the given kind, for a reason that holds the text.
func (r Result) WantSkip(t *testing.T, file string, kind scan.SkipKind, text string) {
	t.Helper()
	skip, skipped := r.Skips[file]
	if !skipped || skip.Kind != kind || !strings.Contains(skip.Why, text) {
		t.Errorf("%s is not skipped as kind %d with %q; skips: %v; problems: %q", file, kind, text, r.Skips, r.Problems)
	}
}

// Want checks a value by the text that fmt prints for it.
func Want(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\n got %s\nwant %s", what, text, want)
	}
}

// Pairs spells a map as "key=value key=value", in its order.
func Pairs[V any](m record.Map[V]) string {
	pairs := lists.Map(m, func(e record.Entry[V]) string { return fmt.Sprintf("%s=%v", e.Key, e.Value) })
	return strings.Join(pairs, " ")
}

// Meta is [Pairs] for a run's meta, without the folder and file that every run has.
func Meta(run *record.Run) string { return Pairs(run.Meta.Without("dir", "file")) }

// Metrics spells a run's metrics in their order, as "time=2.5s memory=16B", to 12 digits.
func Metrics(run *record.Run) string {
	pairs := lists.Map(run.Metrics, func(e record.Entry[float64]) string {
		return fmt.Sprintf("%s=%.12g%s", e.Key, e.Value, run.Units.Get(e.Key))
	})
	return strings.Join(pairs, " ")
}
