package plain

import (
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
)

// Scripts often write a word such as "timeout" where they could not measure. In JSON that would be text, and so
// a setting, which would hide the failure in a configuration of its own. This file goes by the field's name alone,
// so that the order of the records changes nothing. Under other names, package group flags such a text.

// A need says how surely a field of some name holds nothing but numbers.
type need int

const (
	mayHoldText need = iota
	// expectsNumber is for a name such as "score", under which "max_error" may be a setting.
	expectsNumber
	// needsNumber is for a name such as "latency", under which any text that tells of a failure does so.
	needsNumber
)

var (
	// failureStandIn matches the words that stand in place of a measurement.
	failureStandIn = parse.NewPattern(`(?i)^(?:fail(?:ed|ure)?|err(?:or)?|timed?[ _]?out|oom|crash(?:ed)?|killed|dnf)$`)
	// measurementEnding matches the names in snake case under which hardly anyone writes a setting.
	measurementEnding = parse.NewPattern(`(?:^|_)(?:latency|throughput|bandwidth|elapsed|duration|time|ttft|tpot|itl|` +
		`[rqtf]ps|iops|[gt]?flops|per_(?:s|sec|second)|p\d\d|[kmg]i?b(?:ps)?)$`)
	// lossWord matches the names under which even "error" is a setting.
	lossWord = anyWord(`loss`)
)

// StandsForFailure reports whether a text is a word such as "FAIL" or "timeout", and nothing else.
func StandsForFailure(text string) bool { return failureStandIn().MatchString(text) }

func (f *field) needByName() need {
	name := snakeCase(f.name)
	switch {
	case !f.mayMeasure(), f.likelihood == unlikely, lossWord().MatchString(name):
		return mayHoldText
	case f.unit != "", measurementEnding().MatchString(name):
		return needsNumber
	}
	return expectsNumber
}

// holdsStandIn reports whether a cell tells of a failure in place of the field's number.
func (f *field) holdsStandIn(cell *Cell) bool {
	if cell.IsNumber || f.need == mayHoldText {
		return false
	}
	return StandsForFailure(strings.TrimSpace(cell.Text)) || (f.need == needsNumber && SpeaksOfFailure(cell.Text))
}

// SpeaksOfFailure reports whether a text's first words tell of a failure, as "CUDA out of memory" does.
func SpeaksOfFailure(text string) bool {
	// A number such as "503 ms" is no HTTP status here.
	words := denial().ReplaceAllString(snakeCase(text), "")
	return words != "" && words[0] > '9' && failureText().MatchString(words)
}

// takeStandIns empties the cells that have a failure in place of a number. It returns why the run failed, or "".
func (c *Converter) takeStandIns(cells []Cell) (reason string) {
	for i := range cells {
		cell := &cells[i]
		f := c.fieldAt(i, cell.Key)
		if !f.holdsStandIn(cell) {
			continue
		}

		if reason == "" {
			text := phrase.OneLine(secret.Scrub(cell.Text))
			reason = "its " + f.name + " is " + phrase.Shorten(strings.TrimSpace(text), maxReasonLength)
		}
		cell.Text = ""
	}
	return reason
}
