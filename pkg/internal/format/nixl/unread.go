package nixl

import (
	"strings"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// These mark the results of DeepEP's other tests, whose settings and figures are unlike NIXL EP's.
const (
	tuningClue   = "[tuning] Best"
	version2Clue = "GB/s (SO), "
)

var unreadClues = source.NewNeedles(tuningClue, version2Clue)

// unreadResults names the kind of result on a line that is not read, or returns "".
func unreadResults(line string) string {
	switch {
	case strings.Contains(line, "{"):
		return "" // it is the source code that prints the line
	case strings.Contains(line, tuningClue):
		return "DeepEP's `[tuning] Best` lines"
	case strings.Contains(line, version2Clue):
		return "DeepEP V2's `EP:` lines"
	}
	return ""
}

// unreadProblem tells the user of an [unreadResult], so that nobody takes the records for the whole log.
func unreadProblem(file *source.File, e event) *record.Problem {
	return &record.Problem{
		Source:  file.Name,
		Line:    e.line,
		Message: "passed over " + e.message + ", which bx does not read; put their figures in a CSV file",
		Skipped: true,
	}
}
