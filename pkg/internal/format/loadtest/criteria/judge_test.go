package criteria

import (
	"slices"
	"testing"
	"time"

	"bx/pkg/record"
)

// micros converts the seconds in which these tests are written.
func micros(seconds float64) int64 {
	return int64(seconds * Second)
}

func success(user int32, start, end float64) Op {
	return Op{Start: micros(start), End: micros(end), User: user, OK: true}
}

func failure(user int32, start, end float64) Op {
	return Op{Start: micros(start), End: micros(end), User: user}
}

// testTypes has a type 0 that the figures cover, and a type 1 that they do not.
func testTypes() *Types {
	return &Types{{Name: "flight", Chosen: true}, {Name: "query"}}
}

func successesAtLeast(count int) *Criterion {
	return Of(Test{Kind: Completed, Count: count})
}

func failuresOver(count int) *Criterion {
	return Of(Test{Kind: Failures, Count: count})
}

func timer(kind Kind, seconds time.Duration) *Criterion {
	return Of(Test{Kind: kind, Duration: seconds * time.Second})
}

// stableFor is the outcome of a step that was sampled between two times.
func stableFor(from, to float64, verdict, why string) Outcome {
	return Outcome{Verdict: verdict, Why: why, Stable: true, StableAt: micros(from), End: micros(to)}
}

// neverStable is the outcome of a step that began at 0 and had no sample.
func neverStable(end float64, verdict, why string) Outcome {
	return Outcome{Verdict: verdict, Why: why, End: micros(end)}
}

// Each step has users 1 and 2, starts at 0, is polled every half second, and has data for 10 seconds.
func TestReplayReachesVerdictsAtPolls(t *testing.T) {
	eachUser := Of(Test{Kind: EachUser, Count: 1})
	bothUsersBySecond1 := []Op{success(1, 0, 0.25), success(2, 0, 0.75)}
	withMore := func(more ...Op) []Op { return slices.Concat(bothUsersBySecond1, more) }

	cases := map[string]struct {
		set  Set
		ops  []Op
		want Outcome
	}{
		"a timer completes the sample": {
			set:  Set{Stability: eachUser, Completion: timer(SamplingTime, 2)},
			ops:  bothUsersBySecond1,
			want: stableFor(1, 3, record.StepCompleted, "sampled for 2s, needed 2s"),
		},
		"without completion the sample runs to the end": {
			set:  Set{Stability: eachUser},
			ops:  append(slices.Clone(bothUsersBySecond1), success(1, 1, 2)),
			want: stableFor(1, 10, record.StepCompleted, "stable to the step's end, for 9s"),
		},
		"a sample needs an operation": {
			set:  Set{Stability: eachUser, ExcludesStart: true},
			ops:  bothUsersBySecond1,
			want: stableFor(1, 10, record.StepUndetermined, "the data ends before any operation of the sample does"),
		},
		"a user of a later step does not count": {
			set: Set{Stability: eachUser},
			ops: []Op{success(1, 0, 1), success(3, 0, 1)},
			want: neverStable(10, record.StepUndetermined,
				"the data ends before the step is stable: 1 of 2 users had 1 success"),
		},
		"the data ends during the sample": {
			set: Set{Stability: eachUser, Completion: successesAtLeast(5)},
			ops: withMore(success(1, 1, 2)),
			want: stableFor(1, 10, record.StepUndetermined,
				"the data ends before the sample is complete: 1 success, needed 5"),
		},
		"stability at the last instant leaves no sample": {
			set:  Set{Stability: timer(PhaseTime, 10)},
			want: stableFor(10, 10, record.StepUndetermined, "the data ends before the sample is complete"),
		},
		"instability wins a tie": {
			set:  Set{Stability: eachUser, Instability: failuresOver(0)},
			ops:  withMore(failure(1, 0.5, 1)),
			want: neverStable(1, record.StepStabilityNotAchieved, "1 failure, limit 0"),
		},
		"instability forgets the failures before the sample": {
			set:  Set{Stability: eachUser, Instability: failuresOver(1)},
			ops:  withMore(failure(1, 0, 0.875), failure(1, 1, 2), failure(1, 3, 4)),
			want: stableFor(1, 4, record.StepUnstable, "2 failures, limit 1"),
		},
		"an operation at the instant of stability counts in both phases": {
			set:  Set{Stability: eachUser, Instability: failuresOver(1)},
			ops:  withMore(failure(1, 0, 1), failure(1, 1, 2)),
			want: stableFor(1, 2, record.StepUnstable, "2 failures, limit 1"),
		},
		"completion counts the failures of the whole step": {
			set:  Set{Stability: eachUser, Completion: failuresOver(1)},
			ops:  withMore(failure(1, 0, 0.875), failure(1, 1, 2)),
			want: stableFor(1, 2, record.StepCompleted, "2 failures, limit 1"),
		},
		"the mean latency covers successes only": {
			set:  Set{Stability: eachUser, Instability: timer(MeanDuration, 1)},
			ops:  withMore(success(1, 1, 2), failure(2, 0, 3), success(1, 2, 4)),
			want: stableFor(1, 4, record.StepUnstable, "mean latency 1.500 s, limit 1s"),
		},
		"silence counts from the last success, in either phase": {
			set:  Set{Stability: eachUser, Instability: timer(Silence, 3)},
			ops:  bothUsersBySecond1,
			want: stableFor(1, 4, record.StepUnstable, "no success for 3.25s, limit 3s"),
		},
		"a step that never settles": {
			set:  Set{Stability: eachUser, Instability: timer(NotSettled, 2)},
			want: neverStable(2, record.StepStabilityNotAchieved, "not stable after 2s, limit 2s"),
		},
		"a timer of the phase also limits the sample": {
			set:  Set{Stability: eachUser, Instability: timer(PhaseTime, 2)},
			ops:  bothUsersBySecond1,
			want: stableFor(1, 3, record.StepUnstable, "still sampling after 2s, limit 2s"),
		},
		"a slow start completes a step at once": {
			set:  Set{Stability: timer(PhaseTime, 3), Completion: timer(SlowToSettle, 2)},
			want: stableFor(3, 3, record.StepCompleted, "stable only after 3s, limit 2s"),
		},
		"operations of other types are ignored": {
			set: Set{Stability: Of(Test{Kind: OnePerUser})},
			ops: []Op{success(1, 0, 1), {End: micros(2), Type: 1, OK: true}},
			want: neverStable(10, record.StepUndetermined,
				"the data ends before the step is stable: 1 success, needed 2"),
		},
		"operations from before the step can be ignored": {
			set:  Set{Stability: eachUser, Completion: timer(SamplingTime, 1), StartedInStep: true},
			ops:  []Op{success(1, -1, 1), success(2, 0, 1), success(1, 1, 2)},
			want: stableFor(2, 3, record.StepCompleted, "sampled for 1s, needed 1s"),
		},
	}

	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			judge := NewJudge(&c.set, testTypes(), Step{Users: 2, Numbered: true})
			if got := judge.Replay(c.ops, micros(10), micros(10)); got != c.want {
				t.Errorf("got  %+v\nwant %+v", got, c.want)
			}
		})
	}
}

// Of 100 operations, a limit of 10% allows 10 failures at the step's end.
// Before that it allows 10 + 1 + 3 × √(100 × 0.1 × 0.9) = 20.
func TestShareOfFailuresLeavesRoomForChanceUntilTheEnd(t *testing.T) {
	set := &Set{Stability: &Criterion{}, Instability: Of(Test{Kind: FailureShare, Fraction: 0.1})}

	for failures, want := range map[int]Outcome{
		10: stableFor(0, 10, record.StepCompleted, "stable to the step's end, for 10s"),
		11: stableFor(0, 10, record.StepUnstable, "11 of 100 operations failed, limit 10%"),
		20: stableFor(0, 10, record.StepUnstable, "20 of 100 operations failed, limit 10%"),
		21: stableFor(0, 1, record.StepUnstable, "21 of 100 operations failed, limit 10%"),
	} {
		ops := slices.Concat(
			slices.Repeat([]Op{failure(1, 0, 1)}, failures),
			slices.Repeat([]Op{success(1, 0, 1)}, 100-failures),
		)

		got := NewJudge(set, testTypes(), Step{Users: 1}).Replay(ops, micros(10), micros(10))
		if got != want {
			t.Errorf("%d failures: got %+v, want %+v", failures, got, want)
		}
	}
}

func TestConfirmLooksOnlyAtTheRecordedInstants(t *testing.T) {
	set := &Set{Stability: successesAtLeast(1), Completion: timer(SamplingTime, 2)}
	ops := []Op{success(1, 0, 1)}

	cases := map[string]struct {
		recorded Outcome
		want     bool
	}{
		"between two polls": {recorded: stableFor(1.125, 3.25, record.StepCompleted, ""), want: true},
		"stable too early":  {recorded: stableFor(0.5, 3, record.StepCompleted, "")},
		"a short sample":    {recorded: stableFor(1, 2, record.StepCompleted, "")},
		"another verdict":   {recorded: stableFor(1, 3, record.StepUnstable, "")},
	}
	for name, c := range cases {
		_, got := NewJudge(set, testTypes(), Step{Users: 1}).Confirm(ops, c.recorded)
		if got != c.want {
			t.Errorf("%s: confirmed is %v", name, got)
		}
	}
}

func TestBetweenIncludesBothEnds(t *testing.T) {
	ops := []Op{{End: 4}, {End: 2}, {End: 1}, {End: 3}, {End: 2}}
	SortByEnd(ops)

	want := []Op{{End: 2}, {End: 2}, {End: 3}}
	if got := Between(ops, 2, 3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Between(ops, 3, 1); len(got) != 0 {
		t.Errorf("a reversed interval holds %v", got)
	}
}
