package loadtest

import (
	"strings"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// The search tried 4, 8, 16, 12, 10 and 9 users, and the system bears 9.
func TestASearchEndsByItsOwnCriteria(t *testing.T) {
	var steps []recordedStep
	for _, load := range []float64{4, 8, 16, 12, 10, 9} {
		step := recordedStep{load: load}
		step.outcome.Verdict = record.StepCompleted
		if load > 9 {
			step.outcome.Verdict = record.StepUnstable
		}
		steps = append(steps, step)
	}

	const (
		ended   = "the search ended by its own criteria: load 9 is good, and load 10 is bad"
		stopped = "the search had not met its criteria"
	)
	for wanted, want := range map[string]string{
		`"consecutive_stable_user_counts": 2`:                              ended,
		`"consecutive_stable_user_counts": 3`:                              stopped,
		`"consecutive_unstable_user_counts": 2`:                            stopped,
		`"consecutive_unstable_user_counts": 2, "adjacency_user_count": 2`: ended,
		`"maximum_left_side_spacing": 0.2`:                                 "it was a search for the peak",
	} {
		settings := jsondoc.Parse(`{"user_search": {"search_completion_criteria": {` + wanted + `}}}`)
		if got := parseSearch(settings).whyEnded(steps); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", wanted, got, want)
		}
	}
}
