package history

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

var firstNight = time.Date(2026, time.March, 1, 2, 0, 0, 0, time.UTC)

// runAt returns a run of a benchmark at the commit of a night. The names of the commits have no order.
func runAt(name string, night int, value float64) *record.Run {
	run := &record.Run{Time: parse.Stamp(firstNight.AddDate(0, 0, night)), Source: "history.json"}
	run.Config.Set("name", record.Text(name))
	run.Config.Set("commit", record.Text(fmt.Sprintf("c%06x", uint32(night)*2654435761>>8)))
	run.AddMetric("time", value, "ms")
	return run
}

func runsOf(name string, values ...float64) []*record.Run {
	return lists.Map(lists.Indexes(values), func(night int) *record.Run { return runAt(name, night, values[night]) })
}

func follow(t testing.TB, options Options, runs []*record.Run) Result {
	t.Helper()

	c := New(options)
	for _, run := range runs {
		c.Take(run)
	}
	result, err := c.Histories()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func historyOf(t testing.TB, options Options, values ...float64) *record.History {
	t.Helper()
	return follow(t, options, runsOf("a", values...)).Histories[0]
}

func gating() Options {
	options := Defaults()
	options.Gate = true
	return options
}

// The figures of this example were worked out apart from this package.
var example = []float64{100, 101, 99, 100, 130, 101, 100, 99, 108, 109, 107, 108, 109, 108}

func TestTheWorkedExampleHasOneTentativeChange(t *testing.T) {
	h := historyOf(t, Defaults(), example...)
	if len(h.Changes) != 1 {
		t.Fatalf("the changes are %+v", h.Changes)
	}

	change := h.Changes[0]
	if change.Index != 8 || change.Firm || change.Verdict != record.Worse {
		t.Errorf("the change is %+v", change)
	}
	if change.At != h.Points[8].At || change.Previous != h.Points[7].At || change.Time != "2026-03-09T02:00:00Z" {
		t.Errorf("the change is placed at %+v", change)
	}
	fixture.Near(t, "noise", *h.Noise, 1.2293, 1e-4)
	fixture.Near(t, "percent", *change.Percent, 8.167, 1e-4)
	fixture.Near(t, "rank score", rankScore(example[:8], example[8:]), 2.324, 2e-4)

	y := scale{}.apply(example)
	smooth := withoutSpikes(y, noiseOf(y))
	fixture.Near(t, "the spike", math.Exp(smooth[4]), 100, 1e-12)

	segments := detect(y).segments
	variance := effectiveVariance(smooth, segments, noiseOf(y))
	fixture.Near(t, "z", minStandardErrors*strength(segments[0], segments[1], variance), 11.825, 1e-4)
}

func TestTheWorkedExampleOfTheGate(t *testing.T) {
	for want, newest := range map[string][]float64{
		record.GateInconclusive: {108, 115},
		record.GateFail:         {114, 115},
		record.GatePass:         {115, 108},
	} {
		h := historyOf(t, gating(), slices.Concat(example, newest)...)
		if h.Gate != want {
			t.Errorf("%v: the gate is %s, want %s", newest, h.Gate, want)
		}
		fixture.Near(t, "limit", h.Check.Limit, 113.4, 1e-9)
	}

	// Without a margin, the limit is three deviations of 0.013808.
	options := gating()
	options.Margin = 0
	h := historyOf(t, options, slices.Concat(example, []float64{108, 108})...)
	fixture.Near(t, "limit", h.Check.Limit, 108*math.Exp(3*0.013808), 1e-5)
}

func TestWhereMoreIsBetterTheLimitLiesBelow(t *testing.T) {
	options := gating()
	options.Higher = []string{"time"}

	h := historyOf(t, options, slices.Concat(example, []float64{102, 102})...)
	fixture.Near(t, "limit", h.Check.Limit, 108*0.95, 1e-9)
	if h.Gate != record.GateFail {
		t.Errorf("the gate is %s", h.Gate)
	}
	if got := historyOf(t, options, example...).Changes[0].Verdict; got != record.Better {
		t.Errorf("a rise is %s", got)
	}
}

func TestCountsWithoutNoise(t *testing.T) {
	zeros := make([]float64, 20)
	h := historyOf(t, Defaults(), slices.Concat(zeros, slices.Repeat([]float64{12}, 20))...)
	if len(h.Changes) != 1 {
		t.Fatalf("the changes are %+v", h.Changes)
	}
	if c := h.Changes[0]; c.Index != 20 || c.Before != 0 || c.After != 12 || c.Percent != nil || !c.Firm {
		t.Errorf("the change is %+v", c)
	}

	for want, newest := range map[string][]float64{record.GatePass: {0, 0}, record.GateFail: {1, 1}} {
		if got := historyOf(t, gating(), slices.Concat(zeros, newest)...).Gate; got != want {
			t.Errorf("%v after zeros: the gate is %s", newest, got)
		}
	}

	if limit := historyOf(t, gating(), zeros...).Check.Limit; limit != 0 {
		t.Errorf("the limit of zeros is %g", limit)
	}
	risen := historyOf(t, gating(), slices.Concat(zeros, slices.Repeat([]float64{2}, 20))...)
	fixture.Near(t, "the limit after zeros", risen.Check.Limit, 2.1, 1e-9)

	// The margin is a share of the present level, however high the series once was.
	fallen := slices.Concat([]float64{0}, slices.Repeat([]float64{1000}, 20), slices.Repeat([]float64{10}, 30))
	if got := historyOf(t, gating(), append(fallen, 12, 12)...).Gate; got != record.GateFail {
		t.Errorf("20%% over a low level: the gate is %s", got)
	}
}

// bestPartition tries every partition of y from start on, and returns the least cost.
func bestPartition(y []float64, penalty float64) float64 {
	if len(y) == 0 {
		return 0
	}

	best := math.Inf(1)
	for end := minSegment; end <= len(y); end++ {
		best = min(best, squaredError(y[:end])+penalty+bestPartition(y[end:], penalty))
	}
	return best
}

func squaredError(y []float64) float64 {
	// The sum over all pairs needs no mean.
	sum := 0.0
	for _, a := range y {
		for _, b := range y {
			sum += (a - b) * (a - b)
		}
	}
	return sum / float64(2*len(y))
}

func TestThePartitionIsTheBestOfAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		y := make([]float64, minPoints+random.IntN(14))
		for i := range y {
			y[i] = random.NormFloat64()
		}
		penalty := 2 * random.Float64()

		cost := 0.0
		for _, s := range partition(y, penalty) {
			cost += squaredError(y[s.start:s.end]) + penalty
		}
		fixture.Near(t, "cost", cost, bestPartition(y, penalty), 1e-9)
	}
}

// leastCost tries every start for the last segment of every prefix.
func leastCost(y []float64, penalty float64) float64 {
	costs := make([]float64, len(y)+1)
	for end := 1; end <= len(y); end++ {
		costs[end] = math.Inf(1)

		var sum, squares float64
		for start := end - 1; start >= 0; start-- {
			sum += y[start]
			squares += y[start] * y[start]
			if end-start >= minSegment {
				costs[end] = min(costs[end], costs[start]+squares-sum*sum/float64(end-start)+penalty)
			}
		}
	}
	return costs[len(y)]
}

func TestDroppingStartsLosesNoPartition(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for trial := range 300 {
		y := make([]float64, minPoints+random.IntN(300))
		level, slope := 0.0, random.Float64()*float64(trial%2)/10
		for i := range y {
			if random.IntN(40) == 0 {
				level += 3 * random.NormFloat64()
			}
			y[i] = level + slope*float64(i) + random.NormFloat64()

			// Whole numbers give many ties.
			if trial%3 == 0 {
				y[i] = math.Round(y[i] / 3)
			}
		}
		penalty := 30 * random.Float64() * random.Float64()

		cost := 0.0
		for _, s := range partition(y, penalty) {
			cost += squaredError(y[s.start:s.end]) + penalty
		}
		fixture.Near(t, "cost", cost, leastCost(y, penalty), 1e-9)
	}
}

// noisy returns values about 100 with a CV of 2%. Each is correlated with the one before.
func noisy(random *rand.Rand, count int, correlation float64) []float64 {
	values := make([]float64, count)
	e := random.NormFloat64()
	for i := range values {
		e = correlation*e + math.Sqrt(1-correlation*correlation)*random.NormFloat64()
		values[i] = 100 * math.Exp(0.02*e)
	}
	return values
}

func isFirmChange(change record.Change) bool { return change.Firm }

// percentOf returns how often a trial comes true.
func percentOf(t *testing.T, what string, trials int, trial func(*rand.Rand) bool) float64 {
	t.Helper()

	random := rand.New(rand.NewPCG(2026, 0))
	count := 0
	for range trials {
		if trial(random) {
			count++
		}
	}

	percent := 100 * float64(count) / float64(trials)
	t.Logf("%s: %.1f%% of %d", what, percent, trials)
	return percent
}

func TestSimulatedFalseAlarms(t *testing.T) {
	for _, c := range []struct {
		what              string
		correlation, most float64
	}{
		{what: "a change in 100 points of normal noise", most: 1.5},
		{what: "a change in 100 points with a correlation of 0.5", correlation: 0.5, most: 12},
	} {
		rate := percentOf(t, c.what, 1000, func(random *rand.Rand) bool {
			return len(historyOf(t, Defaults(), noisy(random, 100, c.correlation)...).Changes) > 0
		})
		if rate > c.most {
			t.Errorf("%s: %.1f%%", c.what, rate)
		}
	}

	firm := percentOf(t, "a firm change in 50 series of 50 points", 200, func(random *rand.Rand) bool {
		var runs []*record.Run
		for i := range 50 {
			runs = append(runs, runsOf(fmt.Sprint("b", i), noisy(random, 50, 0)...)...)
		}
		return slices.ContainsFunc(follow(t, Defaults(), runs).Histories, func(h *record.History) bool {
			return slices.ContainsFunc(h.Changes, isFirmChange)
		})
	})
	failed := percentOf(t, "a failed gate on 40 unchanged points", 2000, func(random *rand.Rand) bool {
		return historyOf(t, gating(), noisy(random, 40, 0)...).Gate == record.GateFail
	})
	if firm > 5 || failed > 0.5 {
		t.Errorf("%.1f%% of reports have a firm change, and %.1f%% of gates fail", firm, failed)
	}
}

func TestSimulatedSteps(t *testing.T) {
	stepped := func(random *rand.Rand, count, start int, factor float64) []float64 {
		values := noisy(random, count, 0)
		for i := start; i < count; i++ {
			values[i] *= factor
		}
		return values
	}

	found := percentOf(t, "a firm +5% found within 3 points", 1000, func(random *rand.Rand) bool {
		changes := historyOf(t, Defaults(), stepped(random, 100, 60, 1.05)...).Changes
		return slices.ContainsFunc(changes, func(c record.Change) bool { return c.Firm && distance(c.Index, 60) <= 3 })
	})
	caught := percentOf(t, "a failed gate on +15% in the two newest points", 1000, func(random *rand.Rand) bool {
		return historyOf(t, gating(), stepped(random, 40, 38, 1.15)...).Gate == record.GateFail
	})
	if found < 90 || caught < 95 {
		t.Errorf("%.1f%% of the steps are found, and %.1f%% fail the gate", found, caught)
	}
}

func distance(a, b int) int { return max(a-b, b-a) }

// The changes in these real histories are model-labelled.
func TestTheLabelledHistories(t *testing.T) {
	const tolerance = 5

	var labelled, found, others int
	for line := range strings.Lines(fixture.Read(t, fixture.Shared(t, "noise/histories.ndjson"))) {
		var series struct {
			Labels            string
			Values            []float64
			Changes, Doubtful []int
		}
		if err := json.Unmarshal([]byte(line), &series); err != nil {
			t.Fatal(err)
		}
		if series.Labels != "model-labelled" {
			continue
		}

		changes := historyOf(t, Defaults(), series.Values...).Changes
		unmatched := lists.Map(changes, func(c record.Change) int { return c.Index })
		labelled += len(series.Changes)

		// Each detection stands for one label at most.
		for _, label := range series.Changes {
			slices.SortStableFunc(unmatched, func(a, b int) int { return distance(a, label) - distance(b, label) })
			if len(unmatched) > 0 && distance(unmatched[0], label) <= tolerance {
				found++
				unmatched = unmatched[1:]
			}
		}
		for _, index := range unmatched {
			isNear := func(label int) bool { return distance(index, label) <= tolerance }
			if !slices.ContainsFunc(series.Doubtful, isNear) {
				others++
			}
		}
	}

	t.Logf("found %d of %d model-labelled changes, and %d others", found, labelled, others)
	if labelled != 66 || found < 60 || others > 8 {
		t.Error("want at least 60 of 66, and at most 8 others")
	}
}

func BenchmarkAThousandSeriesOfAThousandPoints(b *testing.B) {
	const size = 1000

	random := rand.New(rand.NewPCG(1, 0))
	nights := runsOf("", make([]float64, size)...)
	names := lists.Map(lists.Indexes(nights), func(i int) record.Value { return record.Text(fmt.Sprint("b", i)) })

	for b.Loop() {
		c := New(gating())
		for _, run := range nights {
			for _, name := range names {
				run.Config.Set("name", name)
				run.Metrics.Set("time", 100+random.NormFloat64())
				c.Take(run)
			}
		}

		result, err := c.Histories()
		if err != nil || len(result.Histories) != size {
			b.Fatalf("%d histories: %v", len(result.Histories), err)
		}
	}
}
