package plot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file holds the text around the panels: subtitles, legends and notes.

// A subtitle gives at most this many settings, and none with a longer value than this.
// Together they take at most maxSubtitleLength characters.
const (
	maxSubtitleLength   = 130
	maxSubtitleSettings = 5
	maxSubtitleValue    = 48
)

// minRepeatedName is the length from which two equal values are taken for one name, as "false" is not.
const minRepeatedName = 8

// subtitle follows a lead with the first of the shared settings that are short enough.
func subtitle(lead string, shared record.Fields) string {
	short := lists.Filter(shared, func(field record.Entry[record.Value]) bool {
		return len(field.Value.String()) <= maxSubtitleValue
	})

	// A name that stands under several keys is given once. Equal numbers are chance.
	byValue := lists.Partition(short, func(field record.Entry[record.Value]) string {
		_, isNumber := field.Value.Float()
		if isNumber || len(field.Value.String()) < minRepeatedName {
			return settings.Phrase(field)
		}
		return field.Value.String()
	})

	parts := []string{lead}
	length := 0
	for _, same := range byValue {
		text := settings.Phrase(same[0])
		if len(parts) <= maxSubtitleSettings && length+len(text) <= maxSubtitleLength {
			parts = append(parts, text)
			length += len(text)
		}
	}
	return strings.Join(parts, " · ")
}

// describeRuns says what a bar or dot of the points stands for.
func describeRuns(points []*dataset.Point) string {
	if !hasRepeats(points) {
		return "One run each"
	}
	return fmt.Sprintf("Mean ± σ of %s runs", wording.Span(dataset.RunCounts(points)))
}

func hasRepeats(points []*dataset.Point) bool {
	return slices.ContainsFunc(points, func(point *dataset.Point) bool { return point.N > 1 })
}

// seriesLegend gives each name the colour and shape of its series. A single series needs no legend.
func seriesLegend(names []string) []chart.Key {
	if len(names) < 2 {
		return nil
	}

	keys := make([]chart.Key, len(names))
	for i, name := range names {
		keys[i] = chart.Series(i, name)
	}
	return keys
}

// seriesKey returns the key of the i-th of the named series. A single series needs no name.
func seriesKey(i int, names []string) chart.Key {
	if len(names) < 2 {
		return chart.Series(i, "")
	}
	return chart.Series(i, names[i])
}

// addToLegend adds a key, unless the legend has it.
func addToLegend(figure *chart.Figure, key chart.Key) {
	if !slices.Contains(figure.Legend, key) {
		figure.Legend = append(figure.Legend, key)
	}
}

func addNote(figure *chart.Figure, format string, args ...any) {
	figure.Notes = append(figure.Notes, fmt.Sprintf(format, args...))
}

// noteLeftOut counts the failed runs and the problems, if there are any.
func (d *Data) noteLeftOut(figure *chart.Figure) {
	var parts []string
	failed := d.countFailedRuns()
	if failed > 0 {
		parts = append(parts, phrase.Count(failed, "failed run"))
	}
	if len(d.Problems) > 0 {
		parts = append(parts, phrase.Count(len(d.Problems), "unreadable result"))
	}

	if len(parts) > 0 {
		addNote(figure, "Left out: %s; bx-render md lists them.", strings.Join(parts, " and "))
	}
}

// countFailedRuns counts the records that name the same run once. It skips the
// bad steps of load tests, which are drawn.
func (d *Data) countFailedRuns() int {
	names := map[string]bool{}
	for i, run := range d.Failed {
		if run.Step == nil {
			names[cmp.Or(run.Run, strconv.Itoa(i))] = true
		}
	}
	return len(names)
}

// noteFirstDoubt repeats the first flag which says that a mean may mislead. There is room for only one.
func (d *Data) noteFirstDoubt(figure *chart.Figure) {
	for _, stat := range d.Stats {
		for _, flag := range stat.Flags {
			if flag.Type == record.FlagMixed || flag.Type == record.FlagSkewed {
				// Backquotes mark code in a report, and mean nothing in a picture.
				message := strings.ReplaceAll(flag.Message, "`", "")
				addNote(figure, "Caution: %s", phrase.Sentence(message))
				return
			}
		}
	}
}
