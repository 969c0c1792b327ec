package loadtest

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

func stamp(micros int64) *string {
	text := parse.Stamp(time.UnixMicro(micros))
	return &text
}

// newRun makes the record of a judged step. ops are in order of their ends.
func newRun(in *scan.Input, scenario string, load float64, start int64, o criteria.Outcome, ops []criteria.Op, types *criteria.Types) *record.Run {
	step := &record.Step{Verdict: o.Verdict, Start: *stamp(start), Criterion: o.Why}
	run := &record.Run{Step: step, Time: step.Start, Axis: "load", InOrder: true}
	run.Config.Set("scenario", record.Text(scenario))
	run.Config.Set("load", record.Number(load))
	if o.Verdict != record.StepUndetermined {
		step.End = stamp(o.End)
	}
	if o.Stable {
		step.StableAt = stamp(o.StableAt)
		addFigures(run, criteria.Between(ops, o.StableAt, o.End), types, float64(o.End-o.StableAt)/1e6)
	}
	if o.Verdict != record.StepCompleted {
		scan.Fail(run, "%s: %s", o.Verdict, o.Why)
	}
	// A start to the microsecond identifies a step, unless the clock began at zero.
	producerID := ""
	if _, isDate := parse.Epoch(float64(start)); isDate && start > 1e15 {
		producerID = scenario
	}
	in.Identify(run, producerID)
	return run
}

// setMeta adds a meta key with its role. An absent value adds neither.
func setMeta(run *record.Run, key string, value record.Value, role string) {
	if value.Absent() {
		return
	}
	run.Meta.Set(key, value)
	run.Roles.Set(key, role)
}

func addFigures(run *record.Run, sample []criteria.Op, types *criteria.Types, seconds float64) {
	chosen := make([]bool, len(types.Names))
	for i, name := range types.Names {
		chosen[i] = types.Chosen(name)
	}
	var latencies []float64
	var total int64
	for _, op := range sample {
		if !chosen[op.Type] {
			continue
		}
		if latencies, total = append(latencies, float64(op.End-op.Start)/1e6), total+op.End-op.Start; op.OK {
			run.Step.Successes++
		} else {
			run.Step.Failures++
		}
	}
	rate := func(count int) float64 {
		if seconds <= 0 {
			return 0
		}
		return float64(count) / seconds
	}
	run.Requests, run.Errors = len(latencies), run.Step.Failures
	run.AddMetric("throughput", rate(run.Step.Successes), "ops/s")
	run.AddMetric("failure_rate", rate(run.Step.Failures), "ops/s")
	run.Ungraded = []string{"failure_rate"}
	run.AddMetric("latency_mean", math.RoundToEven(float64(total)/float64(len(latencies)))/1e6, "s")
	run.AddMetric("latency_p50", stats.Quantile(latencies, 0.5), "s")
	run.AddMetric("latency_p95", stats.Quantile(latencies, 0.95), "s")
	run.AddMetric("latency_p99", stats.Quantile(latencies, 0.99), "s")
}

func sortByEnd(ops []criteria.Op) {
	slices.SortFunc(ops, func(a, b criteria.Op) int { return cmp.Compare(a.End, b.End) })
}

// A nameTable numbers names in the order in which they first appear.
type nameTable struct {
	names []string
	index map[string]int32
}

func (t *nameTable) number(name string) int32 {
	i, known := t.index[name]
	if !known {
		if t.index == nil {
			t.index = map[string]int32{}
		}
		name = strings.Clone(name) // lets go of the line
		i, t.index[name], t.names = int32(len(t.names)), int32(len(t.names)), append(t.names, name)
	}
	return i
}
