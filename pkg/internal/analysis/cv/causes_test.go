package cv

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// onlyFlag computes a stat that must get one flag, and returns that.
func onlyFlag(t *testing.T, given *record.Stat) record.Flag {
	t.Helper()
	flags := computed(t, Defaults(), given)[0].Flags
	if len(flags) != 1 {
		t.Fatalf("got the flags %+v, want one", flags)
	}
	return flags[0]
}

func inOrder(s *record.Stat) *record.Stat {
	s.Ordered = true
	return s
}

func fromFiles(s *record.Stat, files ...string) *record.Stat {
	s.Runs = lists.Map(files, func(file string) record.RunRef { return record.RunRef{Source: file} })
	return s
}

// The other four runs have a mean of 100 and a deviation of √(2/3) = 0.8165.
func TestOutlierIsNamedWithTheCVWithoutIt(t *testing.T) {
	flag := onlyFlag(t, fromFiles(timesOf(100, 101, 50, 99, 100), "a", "b", "c", "d", "e"))

	wantEqual(t, "type", flag.Type, record.FlagOutlier)
	wantEqual(t, "source", flag.Source, "c")
	wantEqual(t, "cause", flag.Cause, "c is an outlier, 50.0% below the median")
	wantEqual(t, "message", flag.Message, "c is an outlier, 50.0% below the median; without that the CV is 0.82%")
	wantEqual(t, "grade without", flag.GradeWithout, record.Excellent)
	fixture.Near(t, "CV without", *flag.CVWithout, 0.8165, 1e-4)
}

func TestRunIsNamedByPositionWhereItsFileHoldsOthers(t *testing.T) {
	flag := onlyFlag(t, fromFiles(timesOf(100, 101, 99, 100, 150), "a", "a", "a", "a", "a"))
	wantEqual(t, "cause", flag.Cause, "run 5 of 5 (in a) is an outlier, 50.0% above the median")
}

func TestSlightOutlierIsNotFlagged(t *testing.T) {
	s := computed(t, Defaults(), inOrder(timesOf(100, 100, 104, 100, 100)))[0]
	wantEqual(t, "flags", s.Flags, nil)
}

func TestTheQuickBoundHidesNoOutlier(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	spared, outliers := 0, 0
	for range 3000 {
		// One value lies near the distance at which it would become an outlier.
		noise := math.Pow(10, -2*random.Float64())
		values := []float64{math.Exp(noise * (12*random.Float64() - 6))}
		for range 100 + random.IntN(200) {
			values = append(values, math.Exp(noise*random.NormFloat64()))
		}

		stat := record.Stat{N: len(values), Mean: new(stats.Mean(values))}
		stat.Min, stat.Max = new(slices.Min(values)), new(slices.Max(values))
		mayHave := summary{Stat: &stat}.mayHaveOutlier(stats.Std(values, 1))

		_, has := findOutlier(values, logsIfPositive(values))
		switch {
		case has && !mayHave:
			t.Fatalf("the outlier in %v is hidden", values)
		case has:
			outliers++
		case !mayHave:
			spared++
		}
	}
	if spared < 100 || outliers < 100 {
		t.Errorf("only %d series were spared the test, and %d had an outlier", spared, outliers)
	}
}

func TestSlowFirstRunIsAWarmupOnlyInAKnownOrder(t *testing.T) {
	values := []float64{200, 101, 98, 102, 99}

	flag := onlyFlag(t, inOrder(timesOf(values...)))
	wantEqual(t, "cause", flag.Cause, "the first run, run 1 of 5, is 100% above the others, like a warm-up")
	wantEqual(t, "type without an order", onlyFlag(t, timesOf(values...)).Type, record.FlagOutlier)
}

func TestSteadyRiseIsADrift(t *testing.T) {
	flag := onlyFlag(t, inOrder(timesOf(90, 95, 100, 105, 110)))
	wantEqual(t, "cause", flag.Cause, "the runs change over time, by +20.0% of the mean from first to last")
	fixture.Near(t, "CV about the line", *flag.CVWithout, 0, 1e-9)
}

func TestRunWithTheMostErrorsIsNamed(t *testing.T) {
	s := timesOf(100, 101, 102)
	s.Runs = []record.RunRef{
		{Source: "a", Requests: 50, Errors: 1},
		{Source: "b", Requests: 50, Errors: 7},
		{Source: "c", Requests: 50},
	}

	// One clean run has no CV.
	wantEqual(t, "flag", onlyFlag(t, s), record.Flag{
		Type:    record.FlagErrors,
		Source:  "b",
		Message: "7 of 50 requests failed in b, and some in 1 other run",
	})
}

func TestStragglersStandOutInTheWorseDirection(t *testing.T) {
	values := []float64{100, 101, 99, 150, 50}
	wantEqual(t, "lower is better", Stragglers(values, record.Lower), []float64{0, 0, 0, 0.5, 0})
	wantEqual(t, "higher is better", Stragglers(values, record.Higher), []float64{0, 0, 0, 0, -0.5})
	wantEqual(t, "no direction", Stragglers(values, ""), []float64{0, 0, 0, 0, 0})
	wantEqual(t, "under a tenth", Stragglers([]float64{100, 100, 109}, record.Lower), []float64{0, 0, 0})
}

func TestStragglerIsSoughtOnlyAmongPeers(t *testing.T) {
	flagsOfSlowest := func(axis string, roles record.Roles) []record.Flag {
		var given []*record.Stat
		for i, x := range []float64{100, 100, 150} {
			s := with(axis, strconv.Itoa(i), timesOf(x))
			s.Axis = axis
			s.Roles = roles
			given = append(given, s)
		}
		return computed(t, Defaults(), given...)[2].Flags
	}

	peers := record.Roles{{Key: "worker", Value: record.RolePeer}}
	wantEqual(t, "flags among peers", flagsOfSlowest("worker", peers), []record.Flag{
		{Type: record.FlagStraggler, Message: "worker 2 is slow: its time is 50.0% above the median worker's"},
	})
	wantEqual(t, "flags without the role", flagsOfSlowest("rank", nil), nil)
}
