package serving

import (
	"errors"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
)

// guideLLMHeadings matches the first headings of GuideLLM's CSV, which has one row of them up to
// version 0.3 and several later. A spreadsheet may have changed the delimiter and the quotes.
var guideLLMHeadings = parse.NewPattern(
	`(?im)^\W*(?:Run Info\W+Run Info\W.*\n\W*Run ID\W+Run Index|Type\W+Run Id\W+Id\W+Name\W+Start Time)\W`)

func isGuideLLMCSV(head scan.Head) bool {
	const searched = 16 << 10
	hasClue := head.Contains("Run I", "run i", "RUN I")
	return hasClue && guideLLMHeadings().Match(head.Bytes[:min(len(head.Bytes), searched)])
}

// refuseGuideLLMCSV explains a table that would give nonsense if it were read as a plain one.
func refuseGuideLLMCSV(in *scan.Input) error {
	if twin := scan.JSONTwin(in.File); twin != nil && !in.File.Named {
		return scan.Repeat("it repeats " + twin.Base())
	}
	return errors.New("this is GuideLLM's CSV; give its JSON")
}
