package criteria

import (
	"fmt"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// A Load follows the completed steps of one load test, to tell when [Set.Load] ends it.
type Load struct {
	// EndedByFailures says that a limit on failures is among the reasons why the load ended.
	EndedByFailures bool

	set   *Set
	types *Types

	steps int
	// countedTo is when the latest step ended.
	countedTo int64
	// peaks holds the highest throughput so far for each BelowPeak test.
	peaks map[*Test]float64
	// failures holds the number of failures so far for each Failures test.
	failures map[*Test]int
}

// NewLoad starts to follow a load test.
func NewLoad(set *Set, types *Types) *Load {
	return &Load{
		set:       set,
		types:     types,
		countedTo: beforeAnyTime,
		peaks:     map[*Test]float64{},
		failures:  map[*Test]int{},
	}
}

// EndsAfter takes the next completed step. It reports whether the load ends there, and why. The operations
// must be sorted by their ends, and include the step's own and every failure since the step before.
func (l *Load) EndsAfter(ops []Op, step Step, outcome Outcome) (why string, ends bool) {
	l.steps++
	newOps := Between(ops, l.countedTo+1, outcome.End)
	l.countedTo = max(l.countedTo, outcome.End)

	// Every test sees every step, since some keep a running figure.
	// A test that does not hold has "" as its reason.
	reasons := map[*Test]string{}
	for _, test := range l.set.Load.All() {
		switch test.Kind {
		case CompletedSteps:
			reasons[test] = l.enoughSteps(test)
		case BelowPeak:
			reasons[test] = l.belowPeak(test, ops, outcome)
		case Failures:
			reasons[test] = l.tooManyFailures(test, newOps)
		case RecentStep:
			reasons[test] = l.recentStep(test, ops, step, outcome)
		}
	}

	passed, ends := l.set.Load.holds(func(test *Test) bool { return reasons[test] != "" })
	reached := &Criterion{Tests: passed}
	l.EndedByFailures = reached.Uses(Failures)

	parts := lists.Map(passed, func(test *Test) string { return reasons[test] })
	return strings.Join(parts, "; "), ends
}

func (l *Load) enoughSteps(test *Test) string {
	if l.steps < test.Count {
		return ""
	}
	return fmt.Sprintf("%s completed, limit %d", phrase.Count(l.steps, "step"), test.Count)
}

// belowPeak compares the step with the best earlier one, and then updates that peak.
func (l *Load) belowPeak(test *Test, ops []Op, outcome Outcome) string {
	successes := 0
	for _, op := range l.set.Sample(ops, outcome) {
		if op.OK && (*l.types)[op.Type].matches(test.Operations) {
			successes++
		}
	}
	throughput := Rate(successes, outcome.End-outcome.StableAt)

	peak := l.peaks[test]
	l.peaks[test] = max(peak, throughput)

	if throughput >= test.Fraction*peak {
		return ""
	}
	return fmt.Sprintf("throughput %s/s is below %g of the peak, %s/s",
		phrase.Number(throughput), test.Fraction, phrase.Number(peak))
}

// tooManyFailures adds the failures among the new operations to those of the earlier steps.
func (l *Load) tooManyFailures(test *Test, newOps []Op) string {
	for _, op := range newOps {
		if !op.OK && (*l.types)[op.Type].matches(test.Operations) {
			l.failures[test]++
		}
	}

	if l.failures[test] <= test.Count {
		return ""
	}
	return fmt.Sprintf("%s in all, limit %d", phrase.Count(l.failures[test], "failure"), test.Count)
}

// recentStep asks whether the test's own criterion would have completed the step at its end.
func (l *Load) recentStep(test *Test, ops []Op, step Step, outcome Outcome) string {
	// An empty criterion always holds, so the step becomes stable exactly when it did before.
	set := &Set{Stability: &Criterion{}, Completion: test.Step, ExcludesStart: l.set.ExcludesStart}

	why, holds := NewJudge(set, l.types, step).Confirm(ops, outcome)
	if !holds {
		return ""
	}
	return "in the last step, " + why
}
