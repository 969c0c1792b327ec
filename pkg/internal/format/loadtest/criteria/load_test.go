package criteria

import (
	"testing"

	"bx/pkg/record"
)

func TestLoadEndsAtTheStepWhereItsCriterionHolds(t *testing.T) {
	// Three steps of two seconds each have 2, 4 and 1 successes, and 0, 1 and 1 failures.
	ops := []Op{
		success(1, 0, 1), success(1, 0, 1),
		success(1, 2, 3), success(1, 2, 3), success(1, 2, 3), success(1, 2, 3), failure(1, 2, 3),
		success(1, 4, 5), failure(1, 4, 5),
	}

	cases := []struct {
		test     Test
		wantStep int
		wantWhy  string
	}{
		{test: Test{Kind: CompletedSteps, Count: 2}, wantStep: 2, wantWhy: "2 steps completed, limit 2"},
		{test: Test{Kind: Failures, Count: 1}, wantStep: 3, wantWhy: "2 failures in all, limit 1"},
		{
			test:     Test{Kind: BelowPeak, Fraction: 0.5},
			wantStep: 3,
			wantWhy:  "throughput 0.500/s is below 0.5 of the peak, 2.00/s",
		},
		{
			test:     Test{Kind: RecentStep, Step: successesAtLeast(3)},
			wantStep: 2,
			wantWhy:  "in the last step, 4 successes, needed 3",
		},
		{test: Test{Kind: Failures, Operations: []string{"query"}}, wantStep: 0},
	}

	for _, c := range cases {
		step, why := stepThatEnds(NewLoad(&Set{Load: Of(c.test)}, testTypes()), ops)
		if step != c.wantStep || why != c.wantWhy {
			t.Errorf("%s: ended at step %d with %q, want %d with %q", c.test.Kind, step, why, c.wantStep, c.wantWhy)
		}
	}
}

func TestALoadThatGoesOnGivesNoReason(t *testing.T) {
	criterion := Of(Test{Kind: CompletedSteps, Count: 1})
	criterion.AnyOf = []*Criterion{Of(Test{Kind: Failures, Count: 5})}

	load := NewLoad(&Set{Load: criterion}, testTypes())
	why, ends := load.EndsAfter(nil, Step{Users: 1}, stableFor(0, 2, record.StepCompleted, ""))
	if ends || why != "" {
		t.Errorf("got %v and %q, though only a part of the criterion holds", ends, why)
	}
}

// stepThatEnds gives the load three steps of two seconds. It returns the one that ends it, from 1, or 0.
func stepThatEnds(load *Load, ops []Op) (int, string) {
	for i, start := range []float64{0, 2, 4} {
		step := Step{Start: micros(start), Users: 1}
		if why, ends := load.EndsAfter(ops, step, stableFor(start, start+2, record.StepCompleted, "")); ends {
			return i + 1, why
		}
	}
	return 0, ""
}
