package report

import (
	"slices"
	"strconv"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// This file tells the Poor results for which no cause was found.

// maxNoisyListed is how many setups the table of unexplained noise lists.
const maxNoisyListed = 6

// A noisySetup is a setup with Poor results that no flag explains.
type noisySetup struct {
	// worst has the highest CV of them.
	worst result
	count int
}

// unexplainedNoise returns the noisy setups, the noisiest first.
func (v *statView) unexplainedNoise() []noisySetup {
	var noisy []noisySetup
	for _, setup := range v.setups {
		poor := lists.Filter(resultsOf(setup), func(r result) bool {
			return isPoor(r.stat) && !slices.ContainsFunc(r.sightings(), sighting.explainsPoorGrade)
		})
		if len(poor) > 0 {
			noisy = append(noisy, noisySetup{worst: slices.MaxFunc(poor, compareNoise), count: len(poor)})
		}
	}

	slices.SortStableFunc(noisy, func(a, b noisySetup) int { return compareNoise(b.worst, a.worst) })
	return noisy
}

// noiseLines returns one item for all the noisy setups, if there are any. Where there are several, a table follows it.
func (v *statView) noiseLines(noisy []noisySetup) []document.Line {
	if len(noisy) == 0 {
		return nil
	}

	worst := noisy[0].worst
	line := document.Bold("Noisy")
	if len(noisy) == 1 {
		line = line.Then("%s: %s has a CV of %s",
			v.inSetup(worst.setup), worst.subject(), phrase.Percent(*worst.stat.CV))
		if others := noisy[0].count - 1; others > 0 {
			line = line.Then(", and %s %s Poor", phrase.Count(others, "more result"), phrase.Verb(others, "is", "are"))
		}
		line = line.Then(". No one run explains it.")
	} else {
		line = line.Then(": %d setups have Poor results that no one run explains.", len(noisy))
	}

	lowest, highest := extremeSources(worst.stat)
	if lowest == highest {
		return []document.Line{line.Then(" Steady the machine, or make each run longer.")}
	}
	line = line.Then(" For the worst result, compare its lowest and highest runs: %s and %s.",
		v.paths.shorten(lowest), v.paths.shorten(highest))
	return []document.Line{line}
}

// addNoiseTable lists the noisiest setups, if there are several.
func addNoiseTable(doc *document.Document, noisy []noisySetup) {
	if len(noisy) < 2 {
		return
	}

	table := new(document.Table).Labels("Noisy setup").Text("Worst result").Numbers("CV", "Poor results")
	table.KeepTogether()

	listed := noisy
	if len(noisy) > maxNoisyListed+1 {
		listed = noisy[:maxNoisyListed]
	}
	for _, n := range listed {
		cv := phrase.Percent(*n.worst.stat.CV)
		table.Add(document.Cells(n.worst.setup.Name, n.worst.subject(), cv, strconv.Itoa(n.count))...)
	}
	if len(listed) < len(noisy) {
		table.Add(document.Cells("… and " + strconv.Itoa(len(noisy)-len(listed)) + " more")...)
	}
	doc.FitTable(table)
}

// extremeSources returns the files of a stat's lowest and highest values. Both are "" if the stat does not tell.
func extremeSources(stat *record.Stat) (lowest, highest string) {
	if stat.Min == nil || stat.Max == nil || len(stat.Runs) != len(stat.Values) {
		return "", ""
	}

	low := slices.Index(stat.Values, *stat.Min)
	high := slices.Index(stat.Values, *stat.Max)
	if low < 0 || high < 0 {
		return "", ""
	}
	return stat.Runs[low].Source, stat.Runs[high].Source
}
