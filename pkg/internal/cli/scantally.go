package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// scanProgressInterval is the least time between two updates of the status line.
const scanProgressInterval = 250 * time.Millisecond

// A scanTally is the [scan.Observer] that counts what a scan meets, and tells the user.
type scanTally struct {
	ctx     *Context
	verbose bool
	// progressAt is when the status line was last updated.
	progressAt time.Time
	// saidNotes keeps each note from being said twice.
	saidNotes map[string]bool

	records      int
	problems     int
	firstProblem *record.Problem

	files          int
	withRecords    int
	sidecars       int
	repeats        int
	withoutResults fileCount
	mismatched     fileCount
	lastSkipped    scan.FileOutcome
}

// A fileCount counts files, and remembers the first as an example.
type fileCount struct {
	count int
	first string
}

func (f *fileCount) add(name string) {
	if f.count == 0 {
		f.first = name
	}
	f.count++
}

func newScanTally(ctx *Context, verbose bool) *scanTally {
	return &scanTally{ctx: ctx, verbose: verbose, progressAt: time.Now(), saidNotes: map[string]bool{}}
}

// Problem implements [scan.Observer].
func (t *scanTally) Problem(problem *record.Problem) {
	t.problems++
	if t.firstProblem == nil {
		t.firstProblem = problem
	}
	t.ctx.Say("%v", problem)
}

// Note implements [scan.Observer].
func (t *scanTally) Note(message string) {
	if !t.saidNotes[message] {
		t.saidNotes[message] = true
		t.ctx.Say("%s", message)
	}
}

// Done implements [scan.Observer].
func (t *scanTally) Done(outcome scan.FileOutcome) {
	t.count(outcome)
	// An earlier report that lies among the results gave nothing, and may be replaced.
	if outcome.Skip == nil || outcome.Skip.Kind == scan.SkipSidecar {
		t.ctx.guard.noteInput(outcome.Name)
	}

	switch {
	case t.verbose:
		t.ctx.Say("%s: %s", outcome.Name, describeOutcome(outcome))
	case time.Since(t.progressAt) > scanProgressInterval:
		t.progressAt = time.Now()
		files := phrase.Count(t.files, "file")
		records := phrase.Count(t.records, "record")
		t.ctx.Progress(fmt.Sprintf("%s, %s; at %s", files, records, outcome.Name))
	}
}

func (t *scanTally) count(outcome scan.FileOutcome) {
	t.files++
	t.records += outcome.Records
	if outcome.PathMismatched {
		t.mismatched.add(outcome.Name)
	}

	if outcome.Skip == nil {
		if outcome.Records > 0 {
			t.withRecords++
		}
		return
	}

	t.lastSkipped = outcome
	switch outcome.Skip.Kind {
	case scan.SkipSidecar:
		t.sidecars++
	case scan.SkipRepeat:
		t.repeats++
	case scan.SkipNoResults:
		t.withoutResults.add(outcome.Name)
	}
}

// describeOutcome words what became of a file, for --verbose.
func describeOutcome(outcome scan.FileOutcome) string {
	switch {
	case outcome.Skip != nil:
		return "skipped: " + outcome.Skip.Why
	case outcome.Records == 0:
		return "no records"
	}
	return phrase.Count(outcome.Records, "record") + ", " + outcome.Format
}

// summarise accounts for the files that gave no records. A scan that used every file stays silent.
func (t *scanTally) summarise() {
	t.ctx.Progress("")
	if t.mismatched.count > 0 {
		files := phrase.Count(t.mismatched.count, "file")
		t.ctx.Say("--path does not match %s, such as %s; their runs lack its keys", files, t.mismatched.first)
	}

	// Sidecars were used, so they alone are no reason to speak.
	passedOver := t.withoutResults.count + t.repeats
	if t.records > 0 && (passedOver > 0 || t.verbose) {
		t.ctx.Say("%s", t.summary())
	}
}

func (t *scanTally) summary() string {
	summary := phrase.Count(t.records, "record") + " from " + phrase.Count(t.withRecords, "file")
	if companions := t.sidecars + t.repeats; companions > 0 {
		summary += "; " + phrase.Count(companions, "companion file") + " (sidecars, summaries)"
	}
	if t.withoutResults.count == 0 {
		return summary
	}

	summary += "; " + phrase.Count(t.withoutResults.count, "file") + " without results, "
	if t.withoutResults.count > 1 {
		summary += "such as "
	}
	summary += t.withoutResults.first
	if !t.verbose {
		summary += " (--verbose says why)"
	}
	return summary
}

// nothingFound returns the error of a scan that met neither a record nor a problem.
func (t *scanTally) nothingFound(patterns []string) error {
	switch {
	case t.files == 0:
		return errors.New("no files found; --allow-empty accepts that")
	case len(patterns) > 0:
		quoted := strings.Join(lists.Map(patterns, phrase.ShellWord), " or ")
		return fmt.Errorf("no line in %s gives a number to --match %s", phrase.Count(t.files, "file"), quoted)
	case t.files == 1 && t.lastSkipped.Skip != nil:
		return fmt.Errorf("%s: no results: %s", t.lastSkipped.Name, t.lastSkipped.Skip.Why)
	}
	return fmt.Errorf("no results in %s; --verbose says why", phrase.Count(t.files, "file"))
}
