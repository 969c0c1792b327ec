package loadtest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

const millisPerSecond = 1000

// A reading is a test's running totals at one time. What happened between two readings is their difference.
type reading struct {
	at    int64
	users float64

	requests, failures int
	// millis is the sum of all latencies.
	millis float64
}

func (r reading) since(earlier reading) reading {
	return reading{
		at:       r.at - earlier.at,
		requests: r.requests - earlier.requests,
		failures: r.failures - earlier.failures,
		millis:   r.millis - earlier.millis,
	}
}

func (r reading) successes() int { return r.requests - r.failures }

func (r reading) length() time.Duration { return time.Duration(r.at) * time.Microsecond }

// meanLatency is in seconds, and NaN without a request.
func (r reading) meanLatency() float64 { return r.millis / float64(r.requests) / millisPerSecond }

// restartsAfter reports whether the totals were reset, or are those of another test.
func (r reading) restartsAfter(earlier reading) bool {
	change := r.since(earlier)
	return change.at < 0 || change.requests < 0 || change.failures < 0
}

// splitReadings parts the readings where the load changes or the totals start again.
func splitReadings(readings []reading) [][]reading {
	var parts [][]reading
	for i, r := range readings {
		if i == 0 || r.users != readings[i-1].users || r.restartsAfter(readings[i-1]) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], r)
	}
	return parts
}

// judgeTotals emits a run for each step of a test that left only running totals.
func (o *Options) judgeTotals(in *scan.Input, t *tool, readings []reading) {
	judge := totalsJudge{
		options:  o,
		failures: cmp.Or(o.maxFailures, &criteria.Test{Kind: criteria.FailureShare, Fraction: defaultFailureShare}),
		wait:     cmp.Or(o.MaxWait, defaultMaxWait),
	}
	in.Sink.Note("criteria: " + judge.String())

	parts := splitReadings(readings)
	plateaus := make([]*plateau, len(parts))
	for i, part := range parts {
		plateaus[i] = newPlateau(level{at: part[0].at, users: part[0].users})
		plateaus[i].add(level{at: part[len(part)-1].at, users: part[0].users})
	}
	rule := o.newRampRule(plateaus, t)

	var runs []*record.Run
	outside := sumReadings(readings)
	for i, part := range parts {
		if rule.isStep(plateaus[i]) {
			run := judge.newRun(t.name, part)
			runs = append(runs, run)
			outside = outside.since(reading{requests: run.Requests, failures: run.Errors})
		}
	}
	if len(runs) == 0 {
		in.Problem(0, "the load never holds still for %s, so there is no step; lower --min-step", rule.minStep)
		return
	}

	if why := judge.tooManyFailures(outside); why != "" && !slices.ContainsFunc(runs, (*record.Run).Failed) {
		last := runs[len(runs)-1]
		last.Flags = append(last.Flags, record.Flag{Type: record.FlagNote, Message: outsideSteps + why})
	}
	for _, run := range runs {
		in.Emit(run)
	}

	whole := sumReadings(readings)
	in.Sink.Note(fmt.Sprintf("%s: %s, %d failed, in %s",
		in.File.Name, phrase.Count(whole.requests, "operation"), whole.failures, phrase.Count(len(runs), "step")))
}

// sumReadings counts the requests and failures of a whole test, across any resets.
func sumReadings(readings []reading) reading {
	var sum reading
	for i, r := range readings {
		if i+1 == len(readings) || readings[i+1].restartsAfter(r) {
			sum.requests += r.requests
			sum.failures += r.failures
		}
	}
	return sum
}

// A totalsJudge applies the user's limits to the differences of totals.
type totalsJudge struct {
	options  *Options
	failures *criteria.Test
	wait     time.Duration
}

// String describes the criteria in the words that are used for operations.
func (j totalsJudge) String() string {
	set := criteria.Set{
		Stability:   criteria.Of(criteria.Test{Kind: criteria.PhaseTime, Duration: j.options.Warmup}),
		Instability: j.options.instability(j.failures, j.wait).Without(criteria.NotSettled),
	}
	if j.options.Sample > 0 {
		set.Completion = criteria.Of(criteria.Test{Kind: criteria.SamplingTime, Duration: j.options.Sample})
	}
	return set.String()
}

// sample returns the readings from the end of the warm-up to the end of the sample.
// It has only the last one if the step ends during its warm-up.
func (j totalsJudge) sample(step []reading) []reading {
	first := slices.IndexFunc(step, func(r reading) bool { return r.since(step[0]).length() >= j.options.Warmup })
	if first < 0 {
		return step[len(step)-1:]
	}

	rest := step[first:]
	last := slices.IndexFunc(rest, func(r reading) bool { return r.since(rest[0]).length() >= j.options.Sample })
	if j.options.Sample == 0 || last < 0 {
		return rest
	}
	return rest[:last+1]
}

func (j totalsJudge) newRun(name string, step []reading) *record.Run {
	sample := j.sample(step)
	end := sample[len(sample)-1]
	change := end.since(sample[0])

	outcome := criteria.Outcome{Stable: change.at > 0 && change.successes() > 0, StableAt: sample[0].at, End: end.at}
	if !outcome.Stable {
		change = end.since(step[0])
	}
	outcome.Verdict, outcome.Why = j.verdict(outcome.Stable, change, longestSilence(sample))

	run := newStepRun(name, step[0].users, step[0].at, outcome)
	run.Requests = change.requests
	run.Errors = change.failures
	if outcome.Stable {
		run.Step.Successes = change.successes()
		run.Step.Failures = change.failures
		addRates(run, change.at)
		run.AddMetric("latency_mean", change.meanLatency(), "s")
	}
	identify(run, name, step[0].at)
	return run
}

// verdict judges what changed during the sample, or during the whole of a step that has none.
func (j totalsJudge) verdict(stable bool, change reading, silence time.Duration) (verdict, why string) {
	broken := j.brokenLimit(change, silence)
	switch {
	case broken != "" && stable:
		return record.StepUnstable, broken
	case broken != "":
		return record.StepStabilityNotAchieved, broken
	case !stable:
		return record.StepUndetermined, "the data ends before any operation of the sample succeeds"
	case change.length() < j.options.Sample:
		const short = "the data ends before the sample is complete: sampled for %s, needed %s"
		return record.StepUndetermined, fmt.Sprintf(short, change.length(), j.options.Sample)
	}
	return record.StepCompleted, "within the limits for " + change.length().String()
}

// brokenLimit gives the numbers of the first limit that is broken, or "".
func (j totalsJudge) brokenLimit(change reading, silence time.Duration) string {
	if why := j.tooManyFailures(change); why != "" {
		return why
	}
	if limit := j.options.MaxLatency; limit > 0 && change.meanLatency() > limit.Seconds() {
		return fmt.Sprintf("mean latency %s s, limit %s", phrase.Digits(change.meanLatency(), 4), limit)
	}
	if silence >= j.wait {
		return fmt.Sprintf("no success for %s, limit %s", silence, j.wait)
	}
	return ""
}

func (j totalsJudge) tooManyFailures(change reading) string {
	limit := j.failures
	switch {
	case limit.Kind == criteria.Failures && change.failures > limit.Count:
		return fmt.Sprintf("%s, limit %d", phrase.Count(change.failures, "failure"), limit.Count)
	case limit.Kind == criteria.FailureShare && float64(change.failures) > limit.Fraction*float64(change.requests):
		const message = "%d of %d operations failed, limit %g%%"
		return fmt.Sprintf(message, change.failures, change.requests, 100*limit.Fraction)
	}
	return ""
}

// longestSilence returns the longest time over which the count of successes stood still.
func longestSilence(readings []reading) time.Duration {
	var longest time.Duration
	latest := readings[0]
	for _, r := range readings {
		if r.successes() > latest.successes() {
			latest = r
		}
		longest = max(longest, r.since(latest).length())
	}
	return longest
}
