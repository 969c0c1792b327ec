package report

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// timed makes an unfinished stat of some runs, in milliseconds.
func timed(config, metric string, values ...float64) *record.Stat {
	return &record.Stat{Config: datasettest.Config(config), Metric: metric, Unit: "ms", Values: values}
}

// graded finishes the stats as bx-cv does.
func graded(t *testing.T, stats ...*record.Stat) *dataset.Set {
	t.Helper()

	finished, err := cv.Compute(stats, cv.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return &dataset.Set{Stats: finished}
}

func checkSays(t *testing.T, text string, wanted ...string) {
	t.Helper()

	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q:\n%s", want, text)
		}
	}
}

func checkOmits(t *testing.T, text string, unwanted ...string) {
	t.Helper()

	for _, phrase := range unwanted {
		if strings.Contains(text, phrase) {
			t.Errorf("the report says %q:\n%s", phrase, text)
		}
	}
}

func TestSingleRunsGetResultsAndNoGrades(t *testing.T) {
	text := markdownOf(graded(t, timed("name=a", "time", 30), timed("name=b", "time", 20)))

	checkSays(t, text, "# Results", "The lowest time is **20 ms**, from b. The next best time is 30 ms, from a.")
	checkOmits(t, text, "CV", "grade", "±")
}

func TestAGapWithinTheNoiseIsCalledSo(t *testing.T) {
	near := markdownOf(graded(t, timed("name=a", "time", 90, 110), timed("name=b", "time", 95, 115)))
	checkSays(t, near, "That gap is within the noise.")

	far := markdownOf(graded(t, timed("name=a", "time", 90, 110), timed("name=b", "time", 195, 215)))
	checkOmits(t, far, "within the noise")
}

func TestBoldMarksTheBestAndPoorIsSpelledOut(t *testing.T) {
	text := markdownOf(graded(t,
		timed("name=a", "time", 99, 100, 101), timed("name=a", "cpu_time", 9, 10, 11),
		timed("name=b", "time", 180, 200, 220), timed("name=b", "cpu_time", 49, 50, 51)))

	// The best in cpu_time is Poor, and so not bold.
	checkOmits(t, text, "**Poor")
	checkSays(t, text, "**100 ±1.00%** |", " Poor: 200 ±10.0% |", " Poor: 10 ±10.0% |")
}

func TestABestWithOneRunAmongRepeatsIsCalledSo(t *testing.T) {
	text := markdownOf(graded(t, timed("name=a", "time", 10), timed("name=b", "time", 20, 21)))
	checkSays(t, text, "from a. **That configuration has only one run.**")
}

func TestABestThatLosesInMostMetricsIsCalledSo(t *testing.T) {
	text := markdownOf(graded(t,
		timed("name=a", "time", 1), timed("name=a", "read_time", 9), timed("name=a", "write_time", 9),
		timed("name=b", "time", 2), timed("name=b", "read_time", 5), timed("name=b", "write_time", 5)))
	checkSays(t, text, "from b. But that one is the better in 2 of the 3 metrics.")
}

func TestACountOfTokensIsNeitherGradedNorDistrusted(t *testing.T) {
	set := graded(t, timed("", "time", 99, 100, 101), timed("", "tokens", 50, 100, 150))
	tokens := set.Stats[1]
	tokens.Ungraded = true
	tokens.Better = ""

	text := markdownOf(set)
	checkSays(t, text, "The one graded result is Good.", "100 ±50.0%", "No grade is given to tokens")
	checkOmits(t, text, "Distrust", "Poor:", "Noisy")
}

func TestUnlikeUnitsOfOneMetricAreNotCompared(t *testing.T) {
	other := timed("name=c", "time", 1)
	other.Unit = "cycles"
	seconds := timed("name=b", "time", 1)
	seconds.Unit = "s"

	text := markdownOf(graded(t, timed("name=a", "time", 30), seconds, other))
	checkSays(t, text, "**30 ms**, from a. The next best time is 1000 ms, from b.", "time (cycles)")
}

func TestTheLeastRepeatableSetupIsDistrusted(t *testing.T) {
	// mild has more Poor results, and wild has far worse ones.
	set := graded(t,
		timed("name=mild", "x", 100, 110), timed("name=mild", "y", 100, 110),
		timed("name=wild", "x", 100, 900), timed("name=wild", "y", 100, 100))
	checkSays(t, markdownOf(set), "**Distrust x in wild**")
}

func TestMixedRunsAreNeitherRankedNorCountedNorCalledNoisy(t *testing.T) {
	unlike := timed("name=unlike", "time", 1, 9)
	unlike.Flags = []record.Flag{mixed(record.BasisKeys, "split", "they differ in tp")}

	text := markdownOf(graded(t, timed("name=a", "time", 100, 101), timed("name=b", "time", 200, 201), unlike))
	before, after, _ := strings.Cut(text, "## Mixed configurations")
	checkSays(t, before, "All 2 graded results are Excellent.", "The lowest time is **100")
	checkOmits(t, before, "Noisy", "| unlike")
	checkSays(t, after, "5 ±113%")
}

func TestOneSpikeAmongManyRunsRaisesNoCallForMore(t *testing.T) {
	values := lists.Map(lists.Indexes(make([]int, 300)), func(i int) float64 { return float64(98 + i%5) })
	values[200] = 120

	set := graded(t, timed("", "time", values...))
	if set.Stats[0].Settled {
		t.Fatal("the spike should leave the grade unsettled")
	}
	checkOmits(t, markdownOf(set), "needs attention")
}

func TestAStepOrClustersTakeThePlaceOfAdviceOnTheMachine(t *testing.T) {
	titles := map[string]string{record.FlagStep: "Step change", record.FlagClusters: "Two clusters"}
	for flagType, title := range titles {
		set := graded(t, timed("", "time", 100, 120))
		set.Stats[0].Flags = []record.Flag{{
			Type:         flagType,
			Cause:        "the runs lie at two levels",
			CVWithout:    new(6.0),
			GradeWithout: record.Poor,
		}}

		text := markdownOf(set)
		checkSays(t, text, "**"+title+"**: the runs lie at two levels.")
		checkOmits(t, text, "Steady the machine", "More runs")
	}
}

func TestNumbersGetTheDigitsThatTellNeighboursApart(t *testing.T) {
	values := []float64{0.5, 20.01, 20.04, 300}
	s := exactScale("time", "ms", values)
	datasettest.Equal(t, "exact", lists.Map(values, s.number), "0.500", "20.01", "20.04", "300.0")

	noisy := newScale("time", "ms", []figure{{value: 20.01, noise: 1}, {value: 20.04, noise: 1}})
	datasettest.Equal(t, "noisy", []string{noisy.number(20.01)}, "20.0")
}

func TestAUnitStandsOnce(t *testing.T) {
	headings := []string{
		exactScale("time", "ns", []float64{2e6}).heading("time"),
		exactScale("wait_ms", "ms", []float64{2e5}).heading("wait_ms"),
		exactScale("rate", "ops/s", []float64{2e6}).heading("rate"),
	}
	datasettest.Equal(t, "headings", headings, "time (ms)", "wait_ms", "rate (million ops/s)")
}

func TestABriefReportHasTheFindingAndWhatNeedsAttention(t *testing.T) {
	set := graded(t, timed("name=a", "time", 100, 150), timed("name=b", "time", 200, 201))

	text := string(New(set, Options{}).Brief().Markdown())
	checkSays(t, text, "**Distrust a**", "**Noisy** in a")
	checkOmits(t, text, "Ranking", "|", "How to read")
}

func TestABriefReportFitsACommentWhateverTheInput(t *testing.T) {
	huge := strings.Repeat("*模", 40_000)
	set := graded(t, timed("name=a"+huge, "time", 100, 150), timed("name=b"+huge, "time", 200, 301))
	for i := range 3000 {
		config := datasettest.Config(fmt.Sprint("n=", i))
		set.Add(&record.Diff{Config: config, Metric: "time", Verdict: record.Worse, Change: new(9.0)})
	}

	text := string(New(set, Options{Title: huge}).Brief().Markdown())
	if len(text) >= 60_000 || !strings.Contains(text, "Distrust") || !strings.Contains(text, "cut to fit") {
		t.Errorf("%d bytes, starting with %.500s", len(text), text)
	}
}
