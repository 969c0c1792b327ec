package plain

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// Scripts often write a word such as "timeout" where they could not measure. In JSON that
// would be text, and so a setting, which would hide the failure in a configuration of its own.

var (
	// failureStandIn matches the words that stand in place of a measurement.
	failureStandIn = parse.NewPattern(`(?i)^(?:fail(?:ed|ure)?|err(?:or)?|timed?[ _]?out|oom|crash(?:ed)?|killed|dnf)$`)
	// measurementEnding matches the names in snake case under which hardly anyone writes a setting.
	measurementEnding = parse.NewPattern(
		`(?:^|_)(?:latency|throughput|bandwidth|elapsed|duration|time|ttft|tpot|itl|[rqt]ps|p\d\d)$`)
)

// StandsForFailure reports whether a text is a word such as "FAIL" or "timeout", and nothing else.
func StandsForFailure(text string) bool { return failureStandIn().MatchString(text) }

// needsNumberByName reports whether the name alone shows that the field holds a measurement.
// Other records are not asked, so that the order of the lines changes nothing.
func (f *field) needsNumberByName() bool {
	if !f.mayMeasure() || f.likelihood == unlikely {
		return false
	}
	return f.unit != "" || measurementEnding().MatchString(snakeCase(f.name))
}

// takeStandIns empties the cells that have a failure in place of a number. It returns why the run failed, or "".
func (c *Converter) takeStandIns(cells []Cell) (reason string) {
	for i := range cells {
		cell := &cells[i]
		f := c.fieldAt(i, cell.Key)
		if cell.IsNumber || !f.needsNumber {
			continue
		}

		text := strings.TrimSpace(cell.Text)
		if !StandsForFailure(text) {
			continue
		}
		if reason == "" {
			reason = "its " + f.name + " is " + text
		}
		cell.Text = ""
	}
	return reason
}
