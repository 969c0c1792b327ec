package plot

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
)

func TestEachMetricOfAComparisonHasAPanelWithTheSameRows(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `
{"kind":"diff","config":{"n":1},"metric":"size","verdict":"better","change":-10,"change_ci":[-12,-8]}
{"kind":"diff","config":{"n":1},"metric":"time","verdict":"unsure","change":5,"change_ci":[-70,270]}
{"kind":"diff","config":{"n":2},"metric":"time","verdict":"worse","change":20,"change_ci":[15,25]}
{"kind":"diff","config":{"n":3},"metric":"time","verdict":"missing"}`), "")

	datasettest.Equal(t, "panels", panelTitles(figure), "size", "time")
	datasettest.Equal(t, "rows", figure.Rows[0].Cells, "1", "2")
	datasettest.Equal(t, "legend", legendNames(figure), "worse", "better", "unsure")
	datasettest.Equal(t, "notes", figure.Notes,
		"Not drawn: 1 result on one side only, or with a base of 0; bx-render md lists them.")

	// The wide interval runs off the axis, so its label stays by its dot.
	places := lists.Map(marks[chart.Label](figure.Panels[1]), func(label chart.Label) chart.Point { return label.At })
	datasettest.Equal(t, "places of the labels", places, chart.Point{X: 25, Y: 1}, chart.Point{X: 5, Y: 0})
}

func TestAnUntestedChangeIsABarWithoutAMargin(t *testing.T) {
	figure := draw(t, datasettest.Parse(t, `{"kind":"diff","by":"input","base":"out/old.txt","case":"out/new.txt",`+
		`"metric":"time","base_n":1,"n":1,"verdict":"unsure","change":40,"margin":5}`), "")
	panel := figure.Panels[0]

	datasettest.Equal(t, "text", append(legendNames(figure), figure.Title, figure.Subtitle),
		"untested: a side has one run", "new.txt against old.txt",
		"A side has only one run, so no change is tested and any may be noise")

	widths := lists.Map(marks[chart.Rect](panel), func(rect chart.Rect) float64 { return rect.To.X - rect.From.X })
	datasettest.Equal(t, "widths of the band and the bar", widths, 0, 40)
	datasettest.Equal(t, "rows and labels", append(labelTexts(panel), panel.Y.Categories...), "+40.0%", "time")
}

func TestRegressionsGetPanelsBeforeOtherMetricsOrAreCounted(t *testing.T) {
	var lines []string
	for i, metric := range strings.Fields("a b c d e f g") {
		verdict := "same"
		if metric >= "d" {
			verdict = "worse"
		}
		for n := range 2 {
			const format = `{"kind":"diff","config":{"n":%d},"metric":%q,"verdict":%q,"change":%d}`
			lines = append(lines, fmt.Sprintf(format, n, metric, verdict, i))
		}
	}
	figure := draw(t, datasettest.Parse(t, strings.Join(lines, "\n")), "")

	datasettest.Equal(t, "panels", panelTitles(figure), "a", "g", "f", "e")
	datasettest.Equal(t, "notes", figure.Notes,
		"Shows 4 of 7 metrics; choose with --metric GLOB.", "Not drawn: 2 more regressions; bx-render md lists them.")
}

func TestRowsNameTheirOwnBasesAndTheLimitsThatTheyBreak(t *testing.T) {
	const rest = `"by":"n","case":8,"metric":"time","verdict":"better","change":-10`
	figure := draw(t, datasettest.Parse(t, `
{"kind":"diff","config":{"os":"a"},"base":1,`+rest+`}
{"kind":"diff","config":{"os":"b"},"base":2,`+rest+
		`,"limits":[{"metric":"size","comparison":"<","value":5,"unit":"MB","met":false}]}`), "")

	datasettest.Equal(t, "text", append(figure.Notes, figure.Title),
		"* Does not meet size<5MB.", "Each n against the base of its row")
	datasettest.Equal(t, "bases", append(figure.Rows[1].Cells, figure.Rows[1].Heading), "1", "2", "base")
	datasettest.Equal(t, "labels", labelTexts(figure.Panels[0]), "-10.0%", "-10.0%*")
}
