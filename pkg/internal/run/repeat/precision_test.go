package repeat

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func precisionOptions(commands ...string) Options {
	options := quietOptions(commands...)
	options.Precision = 1
	return options
}

// The plain interval of these is within 1% after 11 runs. With the allowance for the CV, it takes 13.
var thirteenRuns = []float64{100, 102, 101, 99, 103, 100, 98, 101, 102, 100, 101, 100, 101}

func TestAPrecisionAllowsForAHigherCV(t *testing.T) {
	constant := slices.Repeat([]float64{7}, 13)

	for _, c := range []struct {
		options Options
		times   model
		want    int
	}{
		{options: precisionOptions("a"), times: listed(thirteenRuns), want: 13},
		{options: precisionOptions("a"), times: listed(constant), want: 10},
		{options: precisionOptions("a", "b"), times: listed(constant, thirteenRuns), want: 13},
	} {
		if got := simulate(t, c.options, c.times); got.Rounds != c.want || len(got.Undecided) > 0 {
			t.Errorf("got %+v, want %d rounds", got, c.want)
		}
	}
}

func TestAPrecisionThatIsNotReachedIsSaid(t *testing.T) {
	options := precisionOptions("a")
	options.MaxRuns = 12

	if got := simulate(t, options, listed(thirteenRuns)); got.Rounds != 12 || len(got.Undecided) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAPrecisionIsRarelyClaimedWrongly(t *testing.T) {
	t.Parallel()
	const trials = 300
	random := rand.New(rand.NewPCG(3, 4))

	misses, rounds := 0, 0
	for range trials {
		sum := 0.0
		got := simulate(t, precisionOptions("a"), func(_, _ int) float64 {
			value := 1 + 0.02*random.NormFloat64()
			sum += value
			return value
		})

		rounds += got.Rounds
		if len(got.Undecided) == 0 && math.Abs(sum/float64(got.Rounds)-1) > 0.01 {
			misses++
		}
	}

	meanRounds := float64(rounds) / trials
	t.Logf("%.1f%% miss, in %.1f rounds", 100*float64(misses)/trials, meanRounds)
	if misses > trials/20 || math.Abs(meanRounds-22) > 2 {
		t.Errorf("%d of %d miss the mean, in %.1f rounds", misses, trials, meanRounds)
	}
}
