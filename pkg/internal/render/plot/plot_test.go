package plot

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// draw returns a kind of figure, or for "" the one that suits the set.
func draw(t *testing.T, set *dataset.Set, name string) *chart.Figure {
	t.Helper()
	return drawChosen(t, set, name)
}

// drawChosen is like draw, for a user who chose metrics with the patterns.
func drawChosen(t *testing.T, set *dataset.Set, name string, patterns ...string) *chart.Figure {
	t.Helper()

	data := Arrange(set, "")
	data.Chosen = patterns
	figure, err := data.Draw(name)
	if err != nil {
		t.Fatal(err)
	}
	return figure
}

func panelTitles(figure *chart.Figure) []string {
	return lists.Map(figure.Panels, func(panel *chart.Panel) string { return panel.Title })
}

// marks returns a panel's marks of one type.
func marks[M chart.Mark](panel *chart.Panel) []M {
	var found []M
	for _, mark := range panel.Marks {
		typed, ok := mark.(M)
		if ok {
			found = append(found, typed)
		}
	}
	return found
}

func labelTexts(panel *chart.Panel) []string {
	return lists.Map(marks[chart.Label](panel), func(label chart.Label) string { return label.Text })
}

func legendNames(figure *chart.Figure) []string {
	return lists.Map(figure.Legend, func(key chart.Key) string { return key.Name })
}

func statSet(stats ...*record.Stat) *dataset.Set {
	return &dataset.Set{Stats: stats}
}

// repeated makes the stat of three runs: the mean, and one deviation to either side of it.
func repeated(config, axis string, mean, std float64, grade string) *record.Stat {
	stat := datasettest.Stat(config, axis, "time", mean)
	stat.N = 3
	stat.Values = record.Series{mean - std, mean, mean + std}
	stat.Std = &std
	stat.CV = record.Finite(100 * std / mean)
	stat.Grade = grade
	return stat
}

func TestEveryKindSaysWhatItNeeds(t *testing.T) {
	empty := Arrange(&dataset.Set{}, "")
	for _, k := range kinds {
		_, err := empty.Draw(k.name)
		if err == nil || err.Error() != "--plot "+k.name+" needs "+k.needs {
			t.Errorf("%s: got %v", k.name, err)
		}
	}
	datasettest.Equal(t, "names", Names(), "diff", "history", "fit", "steps", "dots", "trend", "bars", "tradeoff", "cv", "heatmap")
}

func TestAnEmptyFigureStillTellsWhatWasLeftOut(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `
{"kind":"run","run":"job1","status":"failed"}
{"kind":"run","run":"job1","status":"failed"}
{"kind":"run","status":"failed"}
{"kind":"problem","source":"a","message":"empty"}`), "")

	datasettest.Equal(t, "text", append(figure.Notes, figure.Title),
		"Left out: 2 failed runs and 1 unreadable result; bx-render md lists them.", "No results to draw")
}

func TestOnlyAFigureThatStandsAloneRepeatsADoubt(t *testing.T) {
	stat := datasettest.Stat("", "", "time", 1)
	stat.Flags = []record.Flag{{Type: record.FlagMixed, Message: "use `--also`"}}
	set := statSet(stat)

	datasettest.Equal(t, "alone", draw(t, set, "").Notes, "Caution: use --also.")
	datasettest.Equal(t, "in a report", Arrange(set, "").Suitable("stats").Notes)
}

func TestASweepIsALineThroughItsMeans(t *testing.T) {
	figure := draw(t, statSet(
		repeated("os=mac n=1", "n", 10, 1, record.Poor),
		repeated("os=mac n=2", "n", 20, 1, record.Poor),
		repeated("os=mac n=4", "n", 80, 2, record.Good),
		datasettest.Stat("os=mac", "", "time", 5),
	), "")
	panel := figure.Panels[0]

	datasettest.Equal(t, "text", append(figure.Notes, figure.Title, figure.Subtitle),
		"Left out: 1 setup without n as the axis; choose with --where KEY=VALUE.",
		"Results by n", "Mean ± σ of 3 runs, with the single runs and the CV · os mac")
	datasettest.Equal(t, "line", marks[chart.Line](panel)[0].Points,
		chart.Point{X: 1, Y: 10}, chart.Point{X: 2, Y: 20}, chart.Point{X: 4, Y: 80})
	datasettest.Equal(t, "CVs", labelTexts(panel), "±10.0%", "±5.00%", "±2.50%")
	datasettest.Equal(t, "logarithmic axes", []bool{panel.X.Log, panel.Y.Log}, true, true)
}

func TestPointsWithNotesAreCategories(t *testing.T) {
	noted := func(config, note string) *record.Stat {
		stat := datasettest.Stat(config, "step", "time", 1)
		stat.AxisNote = note
		return stat
	}
	figure := draw(t, statSet(
		noted("model=a step=1", "serial"), noted("model=a step=2", "5/s"),
		noted("model=b step=1", "serial"), noted("model=b step=2", "7/s"),
	), "trend")

	datasettest.Equal(t, "categories", figure.Panels[0].X.Categories, "1: serial", "2")
	datasettest.Equal(t, "legend", legendNames(figure), "a", "b")
}

func TestPeersAreBarsAndTheSlowOneStandsOut(t *testing.T) {
	slow := repeated("gpu=1", "gpu", 30, 2, record.Poor)
	slow.Flags = []record.Flag{{Type: record.FlagStraggler}}
	peers := datasettest.WithRole("gpu", record.RolePeer, datasettest.Stat("gpu=0", "gpu", "time", 10), slow)
	panel := draw(t, statSet(peers...), "").Panels[0]

	fills := lists.Map(marks[chart.Rect](panel), func(bar chart.Rect) chart.Color { return bar.Fill })
	datasettest.Equal(t, "colours", fills, chart.Blue, chart.Alarm)
	datasettest.Equal(t, "labels", labelTexts(panel), "10.0", "30.0 slow")

	whisker := marks[chart.Whisker](panel)[1]
	datasettest.Equal(t, "deviation", []float64{whisker.From.Y, whisker.To.Y}, 28, 32)
}

// grid makes a stat for each of several configurations and metrics.
func grid(configFormat string, configs, metrics int) *dataset.Set {
	set := &dataset.Set{}
	for c := range configs {
		for m := range metrics {
			set.Add(datasettest.Stat(fmt.Sprintf(configFormat, c), "", fmt.Sprintf("m%d_mean", m), 1))
		}
	}
	return set
}

func TestManyBarsLieFlatAndTheRestAreNoted(t *testing.T) {
	figure := draw(t, grid("n=%d", 65, 5), "")

	datasettest.Equal(t, "notes", figure.Notes,
		"Shows 64 of 65 configurations; choose with --where KEY=VALUE.",
		"Shows 3 of 5 metrics; choose with --metric GLOB.")
	datasettest.Equal(t, "first names", figure.Panels[0].Y.Categories[:2], "n=0", "n=1")
}

func TestEveryPanelIsDrawnForSeparateFiles(t *testing.T) {
	data := Arrange(grid("n=%d", 9, 20), "")
	data.EveryPanel = true

	figure, err := data.Draw("bars")
	if err != nil || len(figure.Panels) != 20 {
		t.Errorf("got %v and %v", figure, err)
	}
}

func TestLongNamesMoveToTheLegendWithoutTheirCommonStart(t *testing.T) {
	figure := drawChosen(t, grid("name=example.org/some/package/with-a-rather-long-name-%d", 2, 7), "", "*")

	datasettest.Equal(t, "legend", legendNames(figure), "…with-a-rather-long-name-0", "…with-a-rather-long-name-1")
	datasettest.Equal(t, "categories", figure.Panels[0].X.Categories, "", "")
	if !figure.DownFirst || figure.Columns != 3 {
		t.Error("seven metrics in families should fill three columns downwards")
	}
}

func TestCasesAreGroupedAndAMissingOneLeavesAGap(t *testing.T) {
	cases := datasettest.WithRole("variant", record.RoleCase,
		datasettest.Stat("variant=a n=1", "", "time", 1),
		datasettest.Stat("variant=b n=1", "", "time", 2),
		datasettest.Stat("variant=b n=2", "", "time", 3),
		datasettest.Stat("variant=b n=2", "", "size", 4),
	)
	figure := draw(t, statSet(cases...), "")
	panel := figure.Panels[0]

	datasettest.Equal(t, "legend", legendNames(figure), "a", "b")
	datasettest.Equal(t, "axis", append(panel.X.Categories, panel.X.Label), "1", "2", "n")
	datasettest.Equal(t, "values", labelTexts(panel), "1.00", "2.00", "3.00")

	// Two bars share 0.84 of a slot, so their centers lie 0.21 from the slot's.
	for i, want := range []float64{-0.21, 0.21, 1.21} {
		fixture.Near(t, "center", marks[chart.Label](panel)[i].At.X, want, 1e-9)
	}
}

func gradedStats() *dataset.Set {
	return statSet(
		repeated("n=1", "", 100, 0, record.Excellent),
		repeated("n=2", "", 100, 2, record.Good),
		repeated("n=3", "", 100, 20, record.Poor),
		datasettest.Stat("n=4", "", "time", 100),
	)
}

func TestTheSpreadShowsCVsAndCountsGrades(t *testing.T) {
	figure := draw(t, gradedStats(), "cv")
	boxes, grades := figure.Panels[0], figure.Panels[1]

	whisker := marks[chart.Whisker](boxes)[0]
	median := marks[chart.Line](boxes)[0].Points[0]
	datasettest.Equal(t, "least, median and most", []float64{whisker.From.X, median.X, whisker.To.X}, 0.01, 2, 20)
	datasettest.Equal(t, "grades", grades.X.Categories,
		"Excellent <1%", "Good <3%", "Acceptable <5%", "Poor ≥5%", "N/A")
	datasettest.Equal(t, "counts", labelTexts(grades), "1", "1", "0", "1", "1")
}

func TestAHeatmapHasATileForEachCV(t *testing.T) {
	tiles := marks[chart.Rect](draw(t, gradedStats(), "heatmap").Panels[0])

	texts := lists.Map(tiles, func(tile chart.Rect) string { return tile.Text })
	datasettest.Equal(t, "tiles", texts, "0.00%", "2.00%", "20.0%", "N/A")
}

func TestALongHeatmapKeepsTheNoisiest(t *testing.T) {
	set := &dataset.Set{}
	for n := range 65 {
		set.Add(repeated(fmt.Sprintf("n=%d", n), "", 100, float64(n), record.Poor))
	}

	rows := draw(t, set, "heatmap").Panels[0].Y.Categories
	datasettest.Equal(t, "first and last rows", []string{rows[0], rows[len(rows)-1]}, "n=64", "n=1")
}

func TestALargeChangeCompressesTheAxis(t *testing.T) {
	set := datasettest.Parse(t, `{"kind":"diff","metric":"time","verdict":"worse","change":500}`)
	dot := marks[chart.Dots](draw(t, set, "").Panels[0])[0].Points[0]

	// asinh(500/5) is ln(100 + √10001).
	fixture.Near(t, "position", dot.X, math.Log(100+math.Sqrt(10001)), 1e-12)
}

func TestACurveIsDashedOnItsWayToAPeakBeyondThePoints(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `{"kind":"fit","config":{"out":"/tmp/x","os":"mac"},"roles":{"out":"path"},`+
		`"x":"users","y":"good_rate","y_unit":"req/s","model":"usl","r2":0.5,"peak":{"load":3,"throughput":20},`+
		`"points":[{"x":1,"y":10},{"x":2,"y":17}],"excluded":[{"x":4,"y":5,"verdict":"Unstable"}],`+
		`"curve":{"x":[1,2,3],"y":[10,17,20]},"flags":[{"type":"extrapolated"}]}`), "")
	panel := figure.Panels[0]

	datasettest.Equal(t, "text", []string{figure.Title, figure.Subtitle, panel.Title, panel.Subtitle, panel.Y.Label},
		"Scalability",
		"Points, with the fitted curve and its 95% confidence band · os mac",
		"Good rate against users",
		"USL, R² 0.500 · peaks at users 3.00, with 20.0 req/s · peak extrapolated",
		"good_rate (req/s)")
	datasettest.Equal(t, "dashed part", marks[chart.Line](panel)[1].Points,
		chart.Point{X: 2, Y: 17}, chart.Point{X: 3, Y: 20})
	datasettest.Equal(t, "bad steps", labelTexts(panel), "unstable")
}

func TestOneSeriesIsColouredByItsSweptValue(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `{"kind":"fit","x":"wait","y":"done","axis":"rate","degree":1,`+
		`"points":[{"x":1,"y":90,"x_std":0.5,"y_std":2,"at":1},{"x":2,"y":100,"at":10}],`+
		`"curve":{"x":[1,2],"y":[89,101]},"flags":[{"type":"out-of-range"}]}`), "")
	panel := figure.Panels[0]

	if *figure.Ramp != (chart.Ramp{Label: "rate", Low: 1, High: 10, Log: true}) {
		t.Errorf("the ramp is %v", *figure.Ramp)
	}
	ends := lists.Map(marks[chart.Whisker](panel), func(whisker chart.Whisker) chart.Point { return whisker.To })
	datasettest.Equal(t, "deviations", ends, chart.Point{X: 1, Y: 92}, chart.Point{X: 1.5, Y: 90})
	datasettest.Equal(t, "limit", marks[chart.Rule](panel), chart.Rule{At: 100, Color: chart.Alarm})
}

func TestOnlyGoodStepsAreJoined(t *testing.T) {
	step := func(users, throughput float64, verdict string) *record.Run {
		run := &record.Run{Axis: "users", Seq: int(users), Step: &record.Step{Verdict: verdict}}
		run.Config.Set("users", record.Number(users))
		run.AddMetric("throughput", throughput, "req/s")
		if verdict != record.StepCompleted {
			run.Status = record.StatusFailed
		}
		return run
	}
	set := &dataset.Set{}
	set.Add(step(10, 100, record.StepCompleted))
	set.Add(step(20, 60, record.StepUnstable))
	set.Add(step(30, math.NaN(), record.StepStabilityNotAchieved))

	figure := draw(t, set, "")
	panel := figure.Panels[0]
	datasettest.Equal(t, "line", marks[chart.Line](panel)[0].Points, chart.Point{X: 10, Y: 100})
	datasettest.Equal(t, "text", append(labelTexts(panel), marks[chart.Rule](panel)[0].Text, panel.X.Label),
		"unstable", "never stable", "users")
	datasettest.Equal(t, "legend", legendNames(figure), "a step that does not count")
}

func TestABadStepHasTheColourAndNameOfItsTest(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `
{"kind":"run","source":"a","config":{"users":1},"axis":"users","metrics":{"throughput":5},`+
		`"step":{"verdict":"Completed"}}
{"kind":"run","source":"b","config":{"users":1},"axis":"users","metrics":{"throughput":4},"status":"failed",`+
		`"step":{"verdict":"Unstable"}}`), "steps")

	datasettest.Equal(t, "legend", legendNames(figure), "a", "b", "b: a step that does not count")
	dots := marks[chart.Dots](figure.Panels[0])
	crosses := lists.Filter(dots, func(d chart.Dots) bool { return d.Shape == chart.Cross })
	datasettest.Equal(t, "colour", []chart.Color{crosses[0].Color}, figure.Legend[1].Color)
}

func TestAHeatmapWithoutCVsShowsValuesWithTheBestDarkest(t *testing.T) {
	figure := draw(t, statSet(slices.Concat(served("n=1", 100, 30), served("n=2", 150, 50))...), "heatmap")
	tiles := marks[chart.Rect](figure.Panels[0])

	datasettest.Equal(t, "columns", figure.Panels[0].X.Categories, "output_throughput (tok/s)", "ttft_mean (ms)")
	datasettest.Equal(t, "values", lists.Map(tiles, func(tile chart.Rect) string { return tile.Text }),
		"100", "150", "30.0", "50.0")
	datasettest.Equal(t, "shades", lists.Map(tiles, func(tile chart.Rect) chart.Color { return tile.Fill }),
		worstShade, bestShade, bestShade, worstShade)
}

func TestThinningKeepsEvenlySpacedItems(t *testing.T) {
	datasettest.Equal(t, "items", thin([]int{0, 1, 2, 3, 4, 5}, 3), 0, 2, 4)
}
