package loadtest

import (
	"fmt"
	"math"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// loadKey is the config key of a step's load. Later stages find it by its role.
const loadKey = "load"

// minDateMicros is a day in 2001. An earlier time counts from the start of its test, not from 1970.
const minDateMicros = 1e15

// A scenario is one series of steps, with what is needed to make their records.
type scenario struct {
	in   *scan.Input
	name string
	// ops are sorted by their ends.
	ops   []criteria.Op
	types *criteria.Types
	set   *criteria.Set
}

// newRun makes the record of a judged step, with the figures of its operations.
func (s *scenario) newRun(load float64, start int64, outcome criteria.Outcome) *record.Run {
	run := newStepRun(s.name, load, start, outcome)
	if outcome.Stable {
		s.addFigures(run, outcome)
	} else {
		s.addCounts(run, criteria.Between(s.ops, start, outcome.End))
	}
	identify(run, s.name, start)
	return run
}

// newStepRun makes a step's record, without figures. A step that did not complete is a failed run.
func newStepRun(scenarioName string, load float64, start int64, outcome criteria.Outcome) *record.Run {
	step := &record.Step{Verdict: outcome.Verdict, Start: stamp(start), Criterion: outcome.Why}
	run := &record.Run{Step: step, Time: step.Start, Axis: loadKey, InOrder: true}
	run.Config.Set("scenario", record.Text(scenarioName))
	run.Config.Set(loadKey, record.Number(load))
	run.Roles.Set(loadKey, record.RoleLoad)

	if outcome.Verdict != record.StepUndetermined {
		step.End = new(stamp(outcome.End))
	}
	if outcome.Stable {
		step.StableAt = new(stamp(outcome.StableAt))
	}
	if outcome.Verdict != record.StepCompleted {
		scan.Fail(run, "%s: %s", outcome.Verdict, outcome.Why)
	}
	return run
}

// identify names a finished step by its date and its figures, which are the same in a copy of its file.
// A clock that began at zero will not do, and then scan names the step by its place in its file.
func identify(run *record.Run, scenarioName string, start int64) {
	if isDate(start) {
		run.Run = scan.RunID(run, scenarioName)
	}
}

// addRates gives a run the rates of its step's successes and failures, over a sample of the given length.
func addRates(run *record.Run, length int64) {
	run.AddMetric("throughput", criteria.Rate(run.Step.Successes, length), "ops/s")
	run.AddMetric("failure_rate", criteria.Rate(run.Step.Failures, length), "ops/s")
	// A rate that is usually 0 has no meaningful CV.
	run.Ungraded = []string{"failure_rate"}
}

// addCounts tells how the chosen operations fared in a step that has no sample.
func (s *scenario) addCounts(run *record.Run, ops []criteria.Op) {
	for _, op := range ops {
		if !(*s.types)[op.Type].Chosen {
			continue
		}

		run.Requests++
		if !op.OK {
			run.Errors++
		}
	}
}

// addFigures gives a run the metrics of the chosen operations that ended in its sample.
// The latencies cover successes and failures alike, and are left out if there are neither.
func (s *scenario) addFigures(run *record.Run, outcome criteria.Outcome) {
	step := run.Step
	length := outcome.End - outcome.StableAt

	var latencies []float64
	var totalMicros int64
	for _, op := range s.set.Sample(s.ops, outcome) {
		if !(*s.types)[op.Type].Chosen {
			continue
		}

		micros := op.End - op.Start
		totalMicros += micros
		latencies = append(latencies, float64(micros)/criteria.Second)
		if op.OK {
			step.Successes++
		} else {
			step.Failures++
		}
	}
	run.Requests = len(latencies)
	run.Errors = step.Failures
	addRates(run, length)

	// The mean is rounded to a microsecond, so that it equals InterUSS's own.
	meanMicros := math.RoundToEven(float64(totalMicros) / float64(len(latencies)))
	run.AddMetric("latency_mean", meanMicros/criteria.Second, "s")
	run.AddMetric("latency_p50", stats.Quantile(latencies, 0.5), "s")
	run.AddMetric("latency_p95", stats.Quantile(latencies, 0.95), "s")
	run.AddMetric("latency_p99", stats.Quantile(latencies, 0.99), "s")
}

// setMeta adds a meta key with its role. An absent value adds neither.
func setMeta(run *record.Run, key string, value record.Value, role string) {
	if value.Absent() {
		return
	}
	run.Meta.Set(key, value)
	run.Roles.Set(key, role)
}

// flagUnexplained marks a step whose verdict cannot be trusted, which keeps it out of fits.
func flagUnexplained(run *record.Run, why string) {
	run.Step.Unexplained = true
	run.Reason = run.Step.Verdict + ", but " + why

	message := fmt.Sprintf("the step at load %s is %s", run.Config.Get(loadKey), run.Reason)
	run.Flags = append(run.Flags, record.Flag{Type: record.FlagUnexplained, Message: message})
}

// flagEmptySample marks a completed step whose sample has no length, even if the criteria allow one.
func flagEmptySample(run *record.Run, outcome criteria.Outcome) {
	if outcome.Verdict != record.StepCompleted || run.Step.Unexplained {
		return
	}

	if !outcome.Stable || outcome.End <= outcome.StableAt {
		flagUnexplained(run, "its sample has no length, so its throughput means nothing")
	}
}

// endedByVerdict is the [record.Step.LoadEnded] of a step that did not complete.
func endedByVerdict(verdict string) string {
	return "a step was " + verdict
}

// stamp writes a time as records hold it.
func stamp(micros int64) string {
	return parse.Stamp(time.UnixMicro(micros))
}

// isDate reports whether a time counts from 1970, and not from the start of its test.
func isDate(micros int64) bool {
	_, isEpoch := parse.Epoch(float64(micros))
	return isEpoch && micros > minDateMicros
}
