package plain

import (
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/sheet"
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
	lastWord := name[strings.LastIndexByte(name, '_')+1:]

	switch {
	case !f.mayMeasure(), f.likelihood == unlikely, lossWord().MatchString(name):
		return mayHoldText
	case f.unit != "", measurementEnding().MatchString(name):
		return needsNumber
	case measurementWord().MatchString(lastWord), quantityWord().MatchString(lastWord):
		return expectsNumber
	}

	// The last word says what a field holds, and "latency_mode" holds a mode.
	return mayHoldText
}

// IsNamedAsMeasurement reports whether a name alone shows that its field is no setting.
func IsNamedAsMeasurement(name string) bool { return undeclaredField(name).need != mayHoldText }

// holdsStandIn reports whether a cell tells of a failure in place of the field's number.
func (f *field) holdsStandIn(cell *Cell) bool {
	if cell.IsNumber || f.need == mayHoldText {
		return false
	}

	text := strings.TrimSpace(cell.Text)
	if StandsForFailure(text) || isNoValue(text) {
		return true
	}
	isSentence := strings.Contains(text, " ")
	return (f.need == needsNumber || isSentence) && SpeaksOfFailure(text)
}

// bound matches what a script writes when it gave up waiting, such as ">60".
var bound = parse.NewPattern(`^>=? ?\d`)

// isNoValue reports whether a text is only a bound, or a number that could be read in two ways.
func isNoValue(text string) bool { return bound().MatchString(text) || hasDoubtfulComma(text) }

// hasDoubtfulComma reports whether a text is a number such as "1,234", whose comma may or may not be decimal.
func hasDoubtfulComma(text string) bool {
	return strings.Contains(text, ",") && sheet.FitsBothMarks(text)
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
			reason = reasonOf(f.name, strings.TrimSpace(cell.Text))
			if isNoValue(cell.Text) {
				reason += ", which is no plain number"
			}
		}
		cell.Text = ""
	}
	return reason
}
