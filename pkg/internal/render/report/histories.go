package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

const historiesTopic = "histories"

// maxNameInSentence leaves room on a line for what is said of a series.
const maxNameInSentence = 44

// historySection leads with the gate and the firm changes. The tentative ones and every series follow.
func historySection(set *dataset.Set, _ Options) *Section {
	if len(set.Histories) == 0 {
		return nil
	}

	all, shared := dataset.NameSeries(set.Histories)
	firm, tentative := dataset.Shifts(all, true), dataset.Shifts(all, false)
	section := &Section{
		Title:   "History",
		Finding: historyGateFinding(set, all).ThenApart(historyFinding(all, firm, tentative)),
		Legend:  historyLegend(set.GateOfHistories() != ""),
	}

	addGateTable(&section.Summary, all)
	addChangeTable(&section.Summary, "Firm changes", firm, len(all))
	addAttention(&section.Summary, historyConcerns(all, firm))

	addChangeTable(&section.Details, "Tentative changes", tentative, len(all))
	section.Details.Heading(2, "Series")
	section.Details.FitTableByLabels(seriesTable(all))
	if len(all) > maxSeriesRows {
		const cut = "Shows %d of %d series, those with changes first; `bx-render csv` holds them all."
		section.Details.Paragraph(document.Say(cut, maxSeriesRows, len(all)))
	}
	section.Details.Paragraph(sharedLine(len(all), shared))
	section.Details.List(inferences(all))
	return section
}

func historyLegend(hasGate bool) document.Line {
	paragraphs := []string{
		"A change is told at the first point of its new level, so its cause lies after the point before.",
		"A firm change passes a test that allows for the number of series. A tentative one may be noise, or recent.",
		"Noise is the deviation of a single point. A change in the last two points does not show yet.",
	}
	if hasGate {
		paragraphs = append(paragraphs, "The gate's limit is the margin or three times the noise, whichever is more.")
	}

	var line document.Line
	for _, paragraph := range paragraphs {
		line = line.ThenApart(document.Say("%s", paragraph))
	}
	return line
}

// historyFinding counts the changes, and names the largest.
func historyFinding(all []*dataset.Series, firm, tentative []dataset.Shift) document.Line {
	line := document.Bold(wording.FirmChanges(all))
	if !slices.ContainsFunc(all, func(s *dataset.Series) bool { return s.Level != nil }) {
		longest := slices.MaxFunc(all, func(a, b *dataset.Series) int { return len(a.Points) - len(b.Points) })
		return line.Then(", not even the longest: %s.", longest.Reason)
	}

	line = line.Then(" over %s.", wording.HistorySpan(all))
	if len(firm) == 0 {
		if len(withGate(all, record.GateFail)) > 0 {
			line = line.Then(" A firm change needs more points than the gate does.")
		}
		if len(tentative) > 0 {
			line = line.ThenApart(document.Say("%s tentative, and may be noise.", countAre(len(tentative), "change")))
		}
		return line
	}

	if len(firm)+len(tentative) > 1 {
		line = line.ThenApart(countVerdicts(firm, len(tentative)))
	}
	return line.ThenApart(largestChange(firm))
}

func countAre(n int, noun string) string {
	return phrase.Count(n, noun) + phrase.Verb(n, " is", " are")
}

// countVerdicts gives a sentence such as "Firm: 2 worse and 1 better. Tentative: 3.".
func countVerdicts(firm []dataset.Shift, tentative int) document.Line {
	line := document.Say("Firm: %s.", shiftCounts(firm))
	if tentative > 0 {
		line = line.Then(" Tentative: %d more.", tentative)
	}

	widest := slices.MaxFunc(dataset.Events(firm), func(a, b []dataset.Shift) int { return len(a) - len(b) })
	if len(widest) > 1 {
		line = line.Then(" %d series moved together at %s.", len(widest), placeOfShift(widest[0]))
	}
	return line
}

func shiftCounts(shifts []dataset.Shift) string {
	words := map[string]string{record.Worse: "worse", record.Better: "better", record.Changed: "of unknown direction"}

	var parts []string
	for _, verdict := range []string{record.Worse, record.Better, record.Changed} {
		count := len(lists.Filter(shifts, func(s dataset.Shift) bool { return s.Verdict == verdict }))
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, words[verdict]))
		}
	}
	return phrase.List(parts, len(parts))
}

func placeOfShift(shift dataset.Shift) string { return wording.HistoryPoint(shift.Series.By, shift.At) }

// largestChange names the largest change for the worse, or else the largest of any kind.
func largestChange(firm []dataset.Shift) document.Line {
	largest := slices.MinFunc(firm, dataset.CompareShifts)

	lead := "Largest"
	switch {
	case len(firm) == 1:
		lead = map[string]string{record.Worse: "Worse", record.Better: "Better"}[largest.Verdict]
	case largest.Verdict == record.Worse:
		lead = "Worst"
	}

	name := phrase.Shorten(largest.Series.Name, maxNameInSentence)
	line := thenBold(document.Say("%s: %s,", cmp.Or(lead, "Changed"), name), wording.ChangeSize(largest.Change))
	line = line.Then(" at %s", placeOfShift(largest))

	// A regression that has been undone should not read like one that still stands.
	changes := largest.Series.Changes
	if largest.Index < changes[len(changes)-1].Index {
		return line.Then(". It has changed again since.")
	}
	return line.Then(".")
}

// historyConcerns tells what else changed with the firm changes, which series fall short, and the flags.
func historyConcerns(all []*dataset.Series, firm []dataset.Shift) []document.Line {
	var lines []document.Line
	for _, event := range dataset.Events(firm) {
		if differences := describeDifferences(event); differences != "" {
			line := document.Bold("Also changed").Then(" at %s: %s.", placeOfShift(event[0]), differences)
			lines = append(lines, line)
		}
	}
	lines = capped(lines, maxNamesListed)

	lines = append(lines, capped(lists.Map(lists.Filter(all, wording.Drifts), driftLine), maxNamesListed)...)

	if ended := lists.Filter(all, func(s *dataset.Series) bool { return s.Ended }); len(ended) > 0 {
		lines = append(lines, document.Bold("Not in the newest point").Then(": %s.", listSeries(ended)))
	}
	unsearched := lists.Filter(all, func(s *dataset.Series) bool { return s.Level == nil })
	if len(unsearched) > 0 && len(unsearched) < len(all) {
		first := unsearched[0]
		lines = append(lines, document.Bold("Not searched").Then(": %s: %s.", listSeries(unsearched), first.Reason))
	}
	return append(lines, flagLines(slices.DeleteFunc(flagsOfSeries(all), wording.IsDrift))...)
}

func driftLine(s *dataset.Series) document.Line {
	drift := s.Flags[slices.IndexFunc(s.Flags, wording.IsDrift)]
	name := phrase.Shorten(s.Name, maxNameInSentence)
	return document.Bold("Drift").Then(" in %s: %s", name, phrase.Sentence(drift.Message))
}

func describeDifferences(event []dataset.Shift) string {
	var parts []string
	for _, shift := range event {
		for _, entry := range shift.Differs {
			values := lists.Map(entry.Value, wording.ShortPoint)
			parts = append(parts, entry.Key+" from "+strings.Join(values, " to "))
		}
	}
	return phrase.List(lists.Distinct(parts), maxNamesListed)
}

// listSeries names one series, or counts several and names the first.
func listSeries(some []*dataset.Series) string {
	name := phrase.Shorten(some[0].Name, maxNameInSentence)
	if len(some) == 1 {
		return name
	}
	return fmt.Sprintf("%d series, such as %s", len(some), name)
}

func flagsOfSeries(all []*dataset.Series) []record.Flag {
	return slices.Concat(lists.Map(all, func(s *dataset.Series) []record.Flag { return s.Flags })...)
}

// inferences tells how the points and the series were arrived at.
func inferences(all []*dataset.Series) []document.Line {
	inferred := lists.Filter(flagsOfSeries(all), isInferred)
	messages := distinctNames(inferred, func(flag record.Flag) string { return flag.Message })
	return lists.Map(messages, func(message string) document.Line {
		return document.Bold("Inferred").Then(": %s", phrase.Sentence(message))
	})
}
