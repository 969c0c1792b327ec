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
const (
	maxSubtitleSettings = 5
	maxSubtitleValue    = 48
)

// subtitle follows a lead with the first of the shared settings that are short enough.
func subtitle(lead string, shared record.Fields) string {
	short := lists.Filter(shared, func(field record.Entry[record.Value]) bool {
		return len(field.Value.String()) <= maxSubtitleValue
	})

	parts := []string{lead}
	for _, field := range short[:min(len(short), maxSubtitleSettings)] {
		parts = append(parts, settings.Phrase(field))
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

// Names lose their common start if one is longer than longName, and that start is at least minPrefixCut long.
const (
	longName     = 36
	minPrefixCut = 12
)

// shortenNames takes off what all the names start with, up to a separator, so that their ends stay in view.
func shortenNames(names []string) []string {
	if len(names) < 2 || longestLength(names) <= longName {
		return names
	}

	cut := strings.LastIndexAny(settings.CommonPrefix(names), "/.:") + 1
	if cut < minPrefixCut {
		return names
	}
	return lists.Map(names, func(name string) string { return "…" + name[cut:] })
}

func longestLength(names []string) int {
	longest := 0
	for _, name := range names {
		longest = max(longest, len(name))
	}
	return longest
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
