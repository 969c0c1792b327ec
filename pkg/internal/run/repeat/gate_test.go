package repeat

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bx/pkg/record"
)

func TestPlannedLooks(t *testing.T) {
	for mostRounds, want := range map[int][]int{
		3:   {3},
		10:  {3, 5, 8, 10},
		30:  {3, 5, 8, 12, 18, 30},
		100: {3, 5, 8, 12, 18, 27, 41, 62, 100},
	} {
		if got := plannedLooks(mostRounds); !slices.Equal(got, want) {
			t.Errorf("%d rounds get the looks %v, want %v", mostRounds, got, want)
		}
	}
}

func TestMoreLooksNeedStrongerEvidence(t *testing.T) {
	// The p-value for a change under 5% is 0.008154 after three rounds, and 0.000562 after five.
	times := listed([]float64{100, 102, 101, 99, 103}, []float64{101, 103, 100, 102, 101})

	for _, want := range []struct {
		mostRounds, rounds int
		level, difference  float64
	}{
		{mostRounds: 30, rounds: 3, level: 0.008333, difference: 0.003252},
		{mostRounds: 100, rounds: 5, level: 0.005556, difference: 0.004000},
	} {
		got := simulate(t, gateOptions(want.mostRounds), times)
		d := got.Diffs[0]

		isClose := math.Abs(d.GateLevel-want.level) < 1e-6 && math.Abs(math.Log1p(*d.Change/100)-want.difference) < 1e-6
		if got.Rounds != want.rounds || d.Gate != record.GatePass || !isClose {
			t.Errorf("got %+v after %d rounds, want %+v", d, got.Rounds, want)
		}
	}
}

// A tally sums up many gates.
type tally struct {
	passed, failed float64
	meanRounds     float64
}

// simulateGates runs gates with a margin of 5% on normal noise with a CV of 3%. It gives shares of the trials.
func simulateGates(t *testing.T, trials int, ratio float64) tally {
	random := rand.New(rand.NewPCG(1, 2))
	times := func(command, _ int) float64 {
		return math.Pow(ratio, float64(command-1)) * (1 + 0.03*random.NormFloat64())
	}

	var sum tally
	share := 1 / float64(trials)
	for seed := range trials {
		options := gateOptions(30)
		options.Seed = seed
		outcome := simulate(t, options, times)

		sum.meanRounds += share * float64(outcome.Rounds)
		if len(outcome.Offenders) > 0 {
			sum.failed += share
		} else if len(outcome.Undecided) == 0 {
			sum.passed += share
		}
	}
	t.Logf("a ratio of %g: %.1f%% pass, %.1f%% fail, in %.1f rounds",
		ratio, 100*sum.passed, 100*sum.failed, sum.meanRounds)
	return sum
}

func TestEachWrongVerdictAtTheMarginIsRarerThanOneInTwenty(t *testing.T) {
	t.Parallel()
	got := simulateGates(t, 1000, 1.05)
	if got.passed > 0.05 || got.failed > 0.05 {
		t.Errorf("got %+v", got)
	}
}

func TestAClearCaseTakesAboutNineRounds(t *testing.T) {
	t.Parallel()
	if got := simulateGates(t, 300, 1); got.passed < 0.99 || math.Abs(got.meanRounds-9) > 1 {
		t.Errorf("without a change: %+v", got)
	}
	if got := simulateGates(t, 300, 1.10); got.failed < 0.99 || math.Abs(got.meanRounds-9) > 1 {
		t.Errorf("with a change of 10%%: %+v", got)
	}
}

// atTheMargin is a model that no number of rounds decides.
func atTheMargin(command, round int) float64 {
	return math.Pow(1.05, float64(command-1)) * float64(100+round%3)
}

func TestResumingSpendsNoLookTwice(t *testing.T) {
	options := gateOptions(10)
	options.Dir = t.TempDir()

	// Each session runs out of time after one round and looks there, so four of them spend the four looks.
	options.Budget = time.Nanosecond
	for session, want := range []int{1, 2, 3, 4, 4, 4} {
		got := simulate(t, options, atTheMargin)
		if got.Rounds != want || got.Diffs[0].Gate != record.GateInconclusive || got.Diffs[0].GateLevel != 0.0125 {
			t.Errorf("session %d ended after %d rounds with %+v", session+1, got.Rounds, got.Diffs[0])
		}
	}
}

func TestAnEarlyLookTakesThePlaceOfTheNext(t *testing.T) {
	// Three rounds of these would pass, but that look has been spent after the first.
	steady := func(_, round int) float64 { return 100 + 0.01*float64(round) }

	options := gateOptions(30)
	options.Dir = t.TempDir()
	options.Budget = time.Nanosecond
	simulate(t, options, steady)

	options.Budget = 0
	if got := simulate(t, options, steady); got.Rounds != 5 || got.Diffs[0].Gate != record.GatePass {
		t.Errorf("got %+v after %d rounds", got.Diffs[0], got.Rounds)
	}
}
