package plot

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

var (
	pointColor = chart.RGB(0x8C8C8C)

	firmKeys = map[string]chart.Key{
		record.Worse:   {Name: "worse", Color: chart.Alarm, Shape: chart.Square},
		record.Better:  {Name: "better", Color: chart.Blue, Shape: chart.Circle},
		record.Changed: {Name: "changed", Color: chart.RGB(0x8E44AD), Shape: chart.Circle},
	}
	tentativeKey = chart.Key{Name: "tentative", Color: chart.Muted, Shape: chart.Diamond}
	spikeKey     = chart.Key{Name: "off the scale", Color: pointColor, Shape: chart.Triangle}
	offenderKey  = chart.Key{Name: "held up the gate", Color: chart.Alarm, Shape: chart.Cross}
)

// drawHistories draws a panel for each series, with its points, its levels and its changes.
func drawHistories(d *Data) *chart.Figure {
	all, shared := dataset.NameSeries(d.Histories)
	shown := lists.Filter(byUrgency(all), func(s *dataset.Series) bool { return len(s.Points) > 0 })
	if len(shown) == 0 {
		return nil
	}

	figure := &chart.Figure{Title: historiesTitle(all, d.GateOfHistories())}
	if len(all) == 1 && len(shared) > 0 {
		// A lone series is named by its first setting.
		shared = shared[1:]
	}
	figure.Subtitle = subtitle("Values and their levels over "+wording.HistorySpan(all), shared)

	shown = keepFirst(figure, shown, d.panelLimit(maxPanels), "series, those with changes first", chooseConfigs)
	sizeHistoryPanels(figure, len(shown))
	names := shortenNames(lists.Map(shown, func(s *dataset.Series) string { return s.Name }))
	for i, s := range shown {
		drawing := newHistoryDrawing(figure, s, names[i])
		figure.Panels = append(figure.Panels, drawing.draw())
	}

	// The legend keeps one order, whichever kind of change came first.
	order := []chart.Key{
		firmKeys[record.Worse], firmKeys[record.Better], firmKeys[record.Changed], tentativeKey, spikeKey, offenderKey,
	}
	figure.Legend = lists.Filter(order, func(key chart.Key) bool { return slices.Contains(figure.Legend, key) })
	noteHistoryDoubts(figure, all)
	return figure
}

// historiesTitle leads with the gate's verdict, if there is one.
func historiesTitle(all []*dataset.Series, verdict string) string {
	switch verdict {
	case "":
		return wording.FirmChanges(all)
	case record.GateFail:
		failed := lists.Filter(all, func(s *dataset.Series) bool { return s.Gate == record.GateFail })
		return fmt.Sprintf("%s in %d of %d series", wording.GateResult(verdict), len(failed), len(all))
	}
	return wording.GateResult(verdict) + ". " + wording.FirmChanges(all)
}

// byUrgency orders the series for a figure that may not hold them all. One that drifts comes before the quiet ones.
func byUrgency(all []*dataset.Series) []*dataset.Series {
	steady := lists.Filter(all, func(s *dataset.Series) bool { return !wording.Drifts(s) })
	return dataset.MostTelling(slices.Concat(lists.Filter(all, wording.Drifts), steady))
}

// sizeHistoryPanels makes panels wider than tall, since time needs the room.
func sizeHistoryPanels(figure *chart.Figure, panels int) {
	const maxStacked, maxInTwoColumns = 3, 8

	switch {
	case panels == 1:
		figure.PanelWidth, figure.PanelHeight = 9, 3.8
	case panels <= maxStacked:
		figure.Columns = 1
		figure.PanelWidth, figure.PanelHeight = 9, 2.5
	case panels <= maxInTwoColumns:
		figure.Columns = 2
		figure.PanelWidth, figure.PanelHeight = 5.3, 2.6
	default:
		figure.Columns = 3
		figure.PanelWidth, figure.PanelHeight = 4.2, 2.5
	}
}

// noteHistoryDoubts says why a gate is inconclusive, and repeats the first drift and the first other doubt.
func noteHistoryDoubts(figure *chart.Figure, all []*dataset.Series) {
	// Backquotes mark code in a report, and mean nothing in a picture.
	plain := func(message string) string { return phrase.Sentence(strings.ReplaceAll(message, "`", "")) }

	undecided := lists.Filter(all, func(s *dataset.Series) bool { return s.Gate == record.GateInconclusive })
	if len(undecided) > 0 {
		addNote(figure, "Inconclusive for %s: %s", undecided[0].Name, plain(undecided[0].GateReason))
	}

	if i := slices.IndexFunc(all, wording.Drifts); i >= 0 {
		drift := all[i].Flags[slices.IndexFunc(all[i].Flags, wording.IsDrift)]
		addNote(figure, "Drift in %s: %s", all[i].Name, plain(drift.Message))
	}

	for _, s := range all {
		for _, flag := range s.Flags {
			if flag.Type != record.FlagInferred && !wording.IsDrift(flag) {
				addNote(figure, "Caution: %s", plain(flag.Message))
				return
			}
		}
	}
}
