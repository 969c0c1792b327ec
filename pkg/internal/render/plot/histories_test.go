package plot

import (
	"slices"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// flatHistory has a level of 100 and a noise of 1%, whatever its values.
func flatHistory(name string, values ...float64) *record.History {
	return &record.History{
		Config: record.Fields{{Key: "name", Value: record.Text(name)}},
		Metric: "time",
		Level:  new(100.0),
		Noise:  new(1.0),
		Points: lists.Map(values, func(x float64) record.HistoryPoint { return record.HistoryPoint{Value: x} }),
	}
}

func TestOnlyAnOldSpikeIsOffTheScale(t *testing.T) {
	old := &dataset.Series{History: flatHistory("a", 99, 5000, 101, 100, 100)}
	if low, high := rangeWithoutSpikes(old); low != 99 || high != 110 {
		t.Errorf("with an old spike, the range is %g to %g", low, high)
	}

	recent := &dataset.Series{History: flatHistory("a", 99, 101, 100, 100, 5000)}
	if _, high := rangeWithoutSpikes(recent); high != 5000 {
		t.Errorf("the newest point lies beyond %g", high)
	}
}

func TestOfManyHistoriesThoseThatMatterAreDrawn(t *testing.T) {
	set := &dataset.Set{}
	for letter := 'a'; letter <= 'z'; letter++ {
		set.Add(flatHistory(string(letter), 100, 100, 100, 100, 100, 100))
	}
	set.Histories[23].Changes = []record.Change{{Index: 3, Verdict: record.Worse}}
	set.Histories[24].Changes = []record.Change{{Index: 3, Verdict: record.Better, Firm: true}}
	set.Histories[25].Gate, set.Histories[25].Check = record.GateFail, &record.HistoryCheck{Limit: 105}

	figure := drawHistories(Arrange(set, ""))
	titles := lists.Map(figure.Panels, func(panel *chart.Panel) string { return panel.Title })
	if len(titles) != maxPanels || !slices.Equal(titles[:4], []string{"z", "y", "x", "a"}) || len(figure.Notes) != 1 {
		t.Errorf("the panels are %v, and the notes %q", titles, figure.Notes)
	}
}

func TestOnlyHistoriesWithNewsStandOut(t *testing.T) {
	set := &dataset.Set{}
	for _, name := range []string{"quiet", "better", "failed"} {
		set.Add(flatHistory(name, 100, 100, 100, 100, 100, 100))
	}
	set.Histories[1].Changes = []record.Change{{Index: 3, Verdict: record.Better, Firm: true}}
	set.Histories[2].Gate = record.GateFail
	set.Histories[2].Check = &record.HistoryCheck{Reference: 100, Limit: 105, Newest: 131}

	figure := drawHistories(Arrange(set, ""))
	failed, better, quiet := figure.Panels[0], figure.Panels[1], figure.Panels[2]
	if figure.Title != "The gate failed in 1 of 3 series" || failed.Subtitle != "past the limit: +31.0%" {
		t.Errorf("the title is %q, and the first caption %q", figure.Title, failed.Subtitle)
	}
	if *failed.Accent != chart.Alarm || *better.Accent != chart.Blue || quiet.Accent != nil {
		t.Errorf("the accents are %v, %v and %v", failed.Accent, better.Accent, quiet.Accent)
	}
}

func TestNoDateIsRepeatedOnTheAxisOfAHistory(t *testing.T) {
	h := flatHistory("a", 100, 100, 100, 100, 100, 100)
	h.Order = record.OrderTime
	commits := []string{"c1", "c2", "c3", "c4", "c5", "c6"}
	for i, day := range []string{"01", "01", "02", "03", "04", "05"} {
		h.Points[i].At, h.Points[i].Time = record.Text(commits[i]), "2026-03-"+day
	}

	axis := newHistoryDrawing(&chart.Figure{}, &dataset.Series{History: h}, "a").timeAxis()
	if !slices.Equal(axis.Names, commits) {
		t.Errorf("the labels are %q", axis.Names)
	}
}
