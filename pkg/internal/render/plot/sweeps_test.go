package plot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// served makes the stats of one run of a server. Their axis is n.
func served(config string, throughput, ttft float64) []*record.Stat {
	rate := datasettest.Stat(config, "n", "output_throughput", throughput)
	rate.Unit = "tok/s"
	rate.Better = record.Higher
	return []*record.Stat{rate, latency(config, "ttft_mean", ttft)}
}

func latency(config, metric string, ms float64) *record.Stat {
	stat := datasettest.Stat(config, "n", metric, ms)
	stat.Better = record.Lower
	return stat
}

// saturating is a sweep whose throughput falls at its highest load.
func saturating() *dataset.Set {
	set := &dataset.Set{}
	for i, throughput := range []float64{100, 150, 140} {
		config := fmt.Sprintf("n=%d", i+1)
		set.Stats = append(set.Stats, served(config, throughput, 10*float64(i+1))...)
		for _, metric := range []string{"ttft_p99", "itl_mean", "itl_p99"} {
			set.Add(latency(config, metric, 200*float64(i+1)))
		}
	}
	return set
}

// limited puts a limit of half a second on a metric.
func limited(set *dataset.Set, metric string) *dataset.Set {
	limit := record.Limit{Metric: metric, Comparison: "<", Value: 0.5, Unit: "s", Bound: record.Finite(500)}
	for _, stat := range set.Stats {
		if stat.Metric == metric {
			stat.Limits = []record.Limit{limit}
		}
	}
	return set
}

var halfSecondRule = chart.Rule{At: 500, Text: "limit < 0.5 s", Color: chart.Alarm}

func TestTheLeadingMetricsAreDrawnUnlessTheUserChooses(t *testing.T) {
	datasettest.Equal(t, "by default", panelTitles(draw(t, saturating(), "")),
		"output_throughput", "ttft_mean", "itl_mean")
	datasettest.Equal(t, "chosen", panelTitles(drawChosen(t, saturating(), "", "*")),
		"output_throughput", "ttft_mean", "ttft_p99", "itl_mean", "itl_p99")
}

func TestAMetricWithALimitGetsAPanelAndALine(t *testing.T) {
	figure := draw(t, limited(saturating(), "ttft_p99"), "")

	datasettest.Equal(t, "panels", panelTitles(figure), "output_throughput", "ttft_mean", "itl_mean", "ttft_p99")
	datasettest.Equal(t, "its limits", marks[chart.Rule](figure.Panels[3]), halfSecondRule)
	datasettest.Equal(t, "another's limits", marks[chart.Rule](figure.Panels[1]))
}

func TestAllPanelsHaveTheSameKindOfScale(t *testing.T) {
	isLog := func(highestTTFT float64) []bool {
		set := statSet(slices.Concat(served("n=1", 100, 10), served("n=2", 110, highestTTFT))...)
		return lists.Map(draw(t, set, "").Panels, func(panel *chart.Panel) bool { return panel.Y.Log })
	}

	datasettest.Equal(t, "narrow ranges", isLog(20), false, false)
	datasettest.Equal(t, "one wide range", isLog(9000), true, true)
}

func TestATradeoffJoinsItsPointsInOrderOfLoad(t *testing.T) {
	panel := draw(t, saturating(), Tradeoff).Panels[0]

	datasettest.Equal(t, "axes", []string{panel.X.Label, panel.Y.Label}, "output_throughput, tok/s", "ttft_mean, ms")
	datasettest.Equal(t, "line", marks[chart.Line](panel)[0].Points,
		chart.Point{X: 100, Y: 10}, chart.Point{X: 150, Y: 20}, chart.Point{X: 140, Y: 30})
	datasettest.Equal(t, "loads", labelTexts(panel), "1", "2", "3")
}

func TestATradeoffTakesItsLatencyFromTheUserOrElseFromALimit(t *testing.T) {
	set := limited(saturating(), "ttft_p99")
	byLimit := draw(t, set, Tradeoff).Panels[0]
	byUser := drawChosen(t, set, Tradeoff, "itl_p99").Panels[0]

	datasettest.Equal(t, "latencies", []string{byLimit.Y.Label, byUser.Y.Label}, "ttft_p99, ms", "itl_p99, ms")
	datasettest.Equal(t, "limits", marks[chart.Rule](byLimit), halfSecondRule)
	datasettest.Equal(t, "limits of another metric", marks[chart.Rule](byUser))
}

func TestTheStepWithoutARateComesLast(t *testing.T) {
	set := &dataset.Set{}
	for step, note := range []string{"serial", "flood", "steady 2/s", "steady 4/s"} {
		stat := datasettest.Stat(fmt.Sprintf("step=%d", step), "step", "time", float64(10+step))
		stat.AxisNote = note
		stat.Meta.Set("type", record.Text(strings.Fields(note)[0]))
		set.Add(datasettest.WithRole("type", record.RoleAxisType, stat)[0])
	}
	panel := draw(t, set, "").Panels[0]

	datasettest.Equal(t, "steps", panel.X.Categories, "0: serial", "2: steady 2/s", "3: steady 4/s", "1: flood")
	datasettest.Equal(t, "line", marks[chart.Line](panel)[0].Points,
		chart.Point{X: 0, Y: 10}, chart.Point{X: 1, Y: 12}, chart.Point{X: 2, Y: 13}, chart.Point{X: 3, Y: 11})
}

func TestOnlyAKeyThatRestatesTheAxisLetsPointsBeJoined(t *testing.T) {
	countLines := func(first, second string) int {
		set := statSet(datasettest.Stat(first, "n", "time", 1), datasettest.Stat(second, "n", "time", 2))
		return len(marks[chart.Line](draw(t, set, "trend").Panels[0]))
	}

	lines := []int{countLines("job=c8 n=8", "job=c16 n=16"), countLines("gpu=old n=8", "gpu=new n=16")}
	datasettest.Equal(t, "lines", lines, 1, 2)
}

// manySweeps has ten setups: five engines at two sizes.
func manySweeps(loads int) *dataset.Set {
	set := &dataset.Set{}
	for _, engine := range strings.Fields("a b c d e") {
		for size := 1; size <= 2; size++ {
			for n := 1; n <= loads; n++ {
				config := fmt.Sprintf("engine=%s size=%d n=%d", engine, size, n)
				set.Add(datasettest.Stat(config, "n", "time", float64(size*n)))
			}
		}
	}
	return set
}

func TestManySweepsBecomeSmallMultiplesOnOneScale(t *testing.T) {
	figure := draw(t, manySweeps(3), "")

	datasettest.Equal(t, "panels", panelTitles(figure), "size=1", "size=2")
	datasettest.Equal(t, "legend", legendNames(figure), "a", "b", "c", "d", "e")
	datasettest.Equal(t, "notes", figure.Notes)
	for _, panel := range figure.Panels {
		datasettest.Equal(t, "lines", []int{len(marks[chart.Line](panel))}, 5)
		datasettest.Equal(t, "range", panel.Y.Reach, 1, 6)
	}
}

func TestManyShortSweepsBecomeRowsOfDots(t *testing.T) {
	figure := draw(t, manySweeps(2), "")

	datasettest.Equal(t, "legend", legendNames(figure), "n=1", "n=2")
	datasettest.Equal(t, "engines", figure.Rows[0].Cells, strings.Fields("a a b b c c d d e e")...)
	datasettest.Equal(t, "first values", labelTexts(figure.Panels[0])[:4], "1.00", "2.00", "2.00", "4.00")
}

func TestManyPeersShareRowsAndTheSlowOneIsNamed(t *testing.T) {
	var peers []*record.Stat
	for phase := range 2 {
		for gpu := range 10 {
			config := fmt.Sprintf("phase=%d node=%d gpu=%d", phase, gpu/5, gpu)
			peers = append(peers, datasettest.Stat(config, "gpu", "time", 10))
		}
	}
	peers[17].Mean = record.Finite(30)
	peers[17].Flags = []record.Flag{{Type: record.FlagStraggler}}
	datasettest.WithRole("gpu", record.RolePeer, peers...)
	datasettest.WithRole("node", record.RolePlacement, peers...)

	panel := draw(t, statSet(peers...), "").Panels[0]
	datasettest.Equal(t, "labels", labelTexts(panel), "10.0", "10.0–30.0, gpu 7 slow")
}

func TestAKeyThatChangesWithTheLoadStaysInTheNamesOfRows(t *testing.T) {
	set := &dataset.Set{}
	for _, model := range []string{"first-model", "second-model"} {
		set.Add(datasettest.Stat("gpu=old model="+model+" n=8", "n", "time", 1))
		set.Add(datasettest.Stat("gpu=new model="+model+" n=16", "n", "time", 2))
	}

	headings := lists.Map(draw(t, set, "").Rows, func(column chart.RowColumn) string { return column.Heading })
	datasettest.Equal(t, "headings", headings, "gpu", "model", "n")
}
