package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file holds the pieces of text that several sections use.

// absent stands where a value is missing.
const absent = document.Absent

// A sentence names at most this many items of a list, and counts the rest.
// Values are shorter than names, so one more of them fits.
const (
	maxNamesListed  = 3
	maxValuesListed = 4
)

// maxSettingWidth is the most characters that one setting takes in a sentence.
const maxSettingWidth = 160

// maxAdvisedRuns is the number of runs beyond which more runs are no practical remedy.
const maxAdvisedRuns = 500

// Outside this range, a number has too many zeros to be read easily.
const (
	minReadable = 0.01
	maxReadable = 1e6
)

// quantity shows x, which is in the unit from, in the unit to. If that would
// take many zeros, it picks a unit that suits x.
func quantity(x float64, from, to string) string {
	converted, _ := unit.Convert(x, from, to)
	size := math.Abs(converted)
	if size < minReadable || size >= maxReadable {
		return unit.Show(x, from)
	}
	return unit.Format(x, from, to)
}

// optional spells a number that may be missing.
func optional(x *float64, spell func(float64) string) string {
	if x == nil {
		return absent
	}
	return spell(*x)
}

// distinctNames returns the different names of the items, in the order first seen.
func distinctNames[T any](items []T, name func(T) string) []string {
	return lists.Distinct(lists.Map(items, name))
}

// runsEach words the run counts of some configurations, as in "one run" or "3–5 runs each".
func runsEach(counts []int) string {
	text := wording.Span(counts) + " runs"
	if slices.Max(counts) == 1 {
		text = "one run"
	}
	if len(counts) > 1 {
		text += " each"
	}
	return text
}

// settingsLine lists settings after a lead, as in "Settings: model small · threads 4.".
// It is empty if there are none.
func settingsLine(lead string, fields record.Fields) document.Line {
	if len(fields) == 0 {
		return nil
	}

	parts := lists.Map(fields, func(field record.Entry[record.Value]) string {
		return phrase.Shorten(settings.Phrase(field), maxSettingWidth)
	})
	return document.Say("%s: %s.", lead, strings.Join(parts, " · "))
}

// sharedLine states once what a number of configurations have in common.
func sharedLine(configurations int, shared record.Fields) document.Line {
	if configurations == 1 {
		return settingsLine("Settings", shared)
	}
	return settingsLine("All share", shared)
}

// code makes a line of text that is shown exactly as it is.
func code(text string) document.Line {
	return document.Line{{Text: text, Style: document.Code}}
}

// pathLine shows the name of a file or folder.
func pathLine(path string) document.Line {
	return code(cmp.Or(path, "(no source)"))
}

// sentences joins the lines that are not empty, with a space between them.
func sentences(lines ...document.Line) document.Line {
	var joined document.Line
	for _, line := range lines {
		if len(joined) > 0 && len(line) > 0 {
			joined = joined.Then(" ")
		}
		joined = append(joined, line...)
	}
	return joined
}

// thenBold continues a line with a space and a bold text.
func thenBold(line document.Line, text string) document.Line {
	return append(line.Then(" "), document.Bold(text)...)
}

// capped cuts a list short, and says where the rest is. A single item beyond the
// limit stays, since the note would take as much room.
func capped(items []document.Line, limit int) []document.Line {
	rest := len(items) - limit
	if rest <= 1 {
		return items
	}

	note := document.Say("… and %d more; `bx-render csv` and `bx-render json` hold them all.", rest)
	return append(slices.Clone(items[:limit]), note)
}
