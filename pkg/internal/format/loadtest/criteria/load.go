package criteria

import (
	"fmt"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// A Load follows the steps of a scenario, to tell when its own criteria end it.
type Load struct {
	Set   *Set
	Types *Types
	Ops   []Op

	steps int
	// peaks holds each test's highest throughput so far, and failures its count up to counted.
	peaks    map[*Test]float64
	failures map[*Test]int
	counted  int
}

// Throughput returns the successes a second of the given types in a step's sample.
func Throughput(ops []Op, types *Types, operations []string, o Outcome) float64 {
	count := 0
	for _, op := range Between(ops, o.StableAt, o.End) {
		if op.OK && types.Counts(operations, op.Type) {
			count++
		}
	}
	if o.End <= o.StableAt {
		return 0
	}
	return float64(count) / (float64(o.End-o.StableAt) / 1e6)
}

// After takes the next completed step, and says why the load ends there, if it does.
func (l *Load) After(step Step, o Outcome) (why string, ends bool) {
	if l.steps++; l.steps == 1 {
		l.peaks, l.failures = map[*Test]float64{}, map[*Test]int{}
	}
	fresh := Between(l.Ops[l.counted:], -1<<62, o.End)
	l.counted += len(fresh)
	reasons := map[*Test]string{}
	for _, test := range l.Set.Load.All() {
		switch test.Kind {
		case CompletedSteps:
			if l.steps >= test.Count {
				reasons[test] = fmt.Sprintf("%s completed, limit %d", phrase.Count(l.steps, "step"), test.Count)
			}
		case BelowPeak:
			throughput, peak := Throughput(l.Ops, l.Types, test.Operations, o), l.peaks[test]
			if l.peaks[test] = max(peak, throughput); throughput < test.Fraction*peak {
				reasons[test] = fmt.Sprintf("throughput %s/s is below %g of the peak, %s/s", phrase.Number(throughput), test.Fraction, phrase.Number(peak))
			}
		case Failures:
			for _, op := range fresh {
				if !op.OK && l.Types.Counts(test.Operations, op.Type) {
					l.failures[test]++
				}
			}
			if l.failures[test] > test.Count {
				reasons[test] = fmt.Sprintf("%s in all, limit %d", phrase.Count(l.failures[test], "failure"), test.Count)
			}
		case RecentStep:
			// A criterion without tests always holds, and so settles the step when it is told to.
			j := NewJudge(&Set{Stability: &Criterion{}, Completion: test.Step}, l.Types, step)
			if why, ok := j.Confirm(l.Ops, o); ok {
				reasons[test] = "in the last step, " + why
			}
		}
	}
	fired, ends := l.Set.Load.holds(func(test *Test) bool { return reasons[test] != "" })
	parts := make([]string, len(fired))
	for i, test := range fired {
		parts[i] = reasons[test]
	}
	return strings.Join(parts, "; "), ends
}
