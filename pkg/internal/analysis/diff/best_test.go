package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// quickest returns the diffs of time from a search for the value of a key that has the least of it.
func quickest(t *testing.T, key string, limits limit.List, all ...*record.Stat) []*record.Diff {
	t.Helper()
	for _, s := range all {
		s.Mean = new(stats.Mean(s.Values))
	}

	sides, err := SidesOfKey(all, nil, key, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := Best(sides, Goal{Metric: "time", Limits: limits}, Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return lists.Filter(result.Diffs, func(d *record.Diff) bool { return d.Metric == "time" })
}

// standings gives lines such as "sole a: b behind", after the config if there is one.
func standings(diffs []*record.Diff) []string {
	return lists.Map(diffs, func(d *record.Diff) string {
		line := fmt.Sprintf("%s %s: %s %s", d.Best.Outcome, d.Base, d.Case, d.Best.Standing)
		if len(d.Config) > 0 {
			line = settings.Describe(d.Config) + ": " + line
		}
		return strings.TrimSpace(line)
	})
}

func TestTheBestIsSoleOnlyIfEveryOtherIsBehind(t *testing.T) {
	slow := statOf("build=a", "time", around(200)...)
	quick := statOf("build=b", "time", around(100)...)
	wantEqual(t, "far apart", standings(quickest(t, "build", nil, slow, quick)), []string{"sole b: a behind"})

	near := statOf("build=c", "time", around(101)...)
	wantEqual(t, "one is near", standings(quickest(t, "build", nil, slow, quick, near)),
		[]string{"tied b: a behind", "tied b: c tied"})

	once := statOf("build=c", "time", 500)
	wantEqual(t, "one has one run", standings(quickest(t, "build", nil, slow, quick, once)),
		[]string{"untested b: a behind", "untested b: c untested"})
}

func TestOnlyASideWithinEveryLimitCanWin(t *testing.T) {
	all := []*record.Stat{
		statOf("build=a", "time", 1), statOf("build=a", "size", 90),
		statOf("build=b", "time", 2), statOf("build=b", "size", 50),
		statOf("build=c", "time", 0.5),
	}
	sizeUnder := func(size float64) limit.List { return limit.List{{Metric: "size", Comparison: "<", Value: size}} }

	wantEqual(t, "one within", standings(quickest(t, "build", sizeUnder(60), all...)),
		[]string{"unopposed b: a excluded", "unopposed b: c excluded"})
	wantEqual(t, "none within", standings(quickest(t, "build", sizeUnder(10), all...)),
		[]string{"none c: a excluded", "none c: b excluded"})
}

func TestASideWhoseWorkFailedCannotWin(t *testing.T) {
	failing := statOf("build=a", "time", 1)
	failing.Runs = []record.RunRef{{Requests: 100, Errors: 90}}

	diffs := quickest(t, "build", nil, failing, statOf("build=b", "time", 2))
	wantEqual(t, "standings", standings(diffs), []string{"unopposed b: a excluded"})
}

func TestSidesAreRankedInOneUnit(t *testing.T) {
	inSeconds := statOf("build=a", "time", 1)
	inSeconds.Unit = "s"
	inMilliseconds := statOf("build=b", "time", 500)
	inMilliseconds.Unit = "ms"

	diffs := quickest(t, "build", nil, inSeconds, inMilliseconds)
	wantEqual(t, "standings", standings(diffs), []string{"untested b: a untested"})
}

func TestAKeyThatFollowsTheSidesPartsNoContest(t *testing.T) {
	titled := quickest(t, "threads", nil,
		statOf("title=t1 threads=1", "time", 2), statOf("title=t2 threads=2", "time", 1))
	wantEqual(t, "a title", standings(titled), []string{"untested 2: 1 untested"})

	backends := quickest(t, "build", nil,
		statOf("build=a backend=x", "time", 3), statOf("build=b backend=x", "time", 2),
		statOf("build=c backend=y", "time", 1))
	wantEqual(t, "a backend", standings(backends), []string{"untested c: a untested", "untested c: b untested"})
}

func TestModelsThatRanAtDifferentLoadsAreRankedApart(t *testing.T) {
	diffs := quickest(t, "threads", nil,
		statOf("model=a threads=1", "time", 2), statOf("model=a threads=2", "time", 1),
		statOf("model=b threads=4", "time", 8), statOf("model=b threads=8", "time", 9))
	wantEqual(t, "standings", standings(diffs),
		[]string{"model=a: untested 2: 1 untested", "model=b: untested 4: 8 untested"})
}

// A bestSimulation ranks sides whose runs are normal, with a CV of 2%.
type bestSimulation struct {
	// runs has the number of runs of each side, and contests counts the combinations of other settings.
	runs     []int
	contests int
	// gain is how much quicker the first side truly is, as a fraction.
	gain float64
}

// percentSole returns the percentage of reports that name any sole winner.
func (s bestSimulation) percentSole(t *testing.T, random *rand.Rand, reports int) float64 {
	t.Helper()
	isSole := func(d *record.Diff) bool { return d.Best.Outcome == record.OutcomeSole }

	count := 0
	for range reports {
		if slices.ContainsFunc(quickest(t, "build", nil, s.stats(random)...), isSole) {
			count++
		}
	}
	return 100 * float64(count) / float64(reports)
}

func (s bestSimulation) stats(random *rand.Rand) []*record.Stat {
	var all []*record.Stat
	for contest := range s.contests {
		for side, runs := range s.runs {
			mean := 100.0
			if side == 0 {
				mean *= 1 - s.gain
			}

			values := make([]float64, runs)
			for i := range values {
				values[i] = mean * (1 + 0.02*random.NormFloat64())
			}
			all = append(all, statOf(fmt.Sprintf("i=%d build=%d", contest, side), "time", values...))
		}
	}
	return all
}

func TestFalseSoleWinnersAreRareAndRealOnesAreFound(t *testing.T) {
	const reports = 4000
	random := rand.New(rand.NewPCG(15, 1))

	equal := []bestSimulation{
		{runs: []int{2, 2}, contests: 1},
		{runs: []int{3, 3}, contests: 1},
		{runs: []int{10, 10}, contests: 1},
		{runs: []int{30, 30}, contests: 1},
		{runs: []int{2, 30}, contests: 1},
		{runs: []int{3, 10}, contests: 1},
		{runs: []int{3, 3, 3}, contests: 1},
		{runs: []int{10, 10, 10}, contests: 1},
		{runs: slices.Repeat([]int{3}, 10), contests: 1},
		{runs: []int{10, 10}, contests: 10},
	}
	for _, s := range equal {
		percent := s.percentSole(t, random, reports)
		t.Logf("equal sides with %v runs in %d contests: %.1f%% name a sole winner", s.runs, s.contests, percent)
		if percent > 6 {
			t.Error("want at most 6%")
		}
	}

	for _, runs := range [][]int{{3, 3}, slices.Repeat([]int{5}, 10)} {
		percent := bestSimulation{runs: runs, contests: 1, gain: 0.1}.percentSole(t, random, reports/4)
		t.Logf("one side 10%% quicker, with %v runs: %.1f%% name a sole winner", runs, percent)
		if percent < 90 {
			t.Error("want at least 90%")
		}
	}
}
