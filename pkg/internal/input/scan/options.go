package scan

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
)

var (
	// outputOptions end the options whose value, if it is a path, is where a run writes.
	outputOptions = strings.Fields("o out output outfile outdir log logfile logdir result results save")
	// pathShape matches a folder's slash or a file's extension.
	pathShape = parse.NewPattern(`/|\.[A-Za-z]+$`)
	// redirection matches the operator before the file to which a command's output goes.
	redirection = parse.NewPattern(`^(?:[\d&]?>>?|tee)$`)
)

// WithoutRunOptions returns a command line without the options that [NamesRun] finds, so that
// "--tp 2 --port 8001" becomes "--tp 2". Any other text is returned as it is.
func WithoutRunOptions(text string) string {
	if !strings.ContainsAny(text, "-=") || !strings.ContainsAny(text, " ,=") {
		return text
	}

	// A list of words has been joined with commas.
	separator := " "
	words := strings.Fields(text)
	if len(words) == 1 {
		separator = ","
		words = strings.Split(text, separator)
	}

	var kept []string
	for rest := words; len(rest) > 0; {
		length := runOptionLength(rest)
		if length == 0 {
			kept = append(kept, rest[0])
		}
		rest = rest[max(length, 1):]
	}
	if len(kept) == len(words) {
		return text
	}
	return strings.Join(kept, separator)
}

// runOptionLength returns how many of the first words are an option that names a run, which may be 0.
func runOptionLength(words []string) int {
	if name, value, isPair := strings.Cut(words[0], "="); isPair {
		if optionNamesRun(name, value) {
			return 1
		}
		return 0
	}

	hasValue := len(words) > 1 && !strings.HasPrefix(words[1], "-")
	isOption := strings.HasPrefix(words[0], "-")
	if hasValue && (redirection().MatchString(words[0]) || (isOption && optionNamesRun(words[0], words[1]))) {
		return 2
	}
	return 0
}

func optionNamesRun(name, value string) bool {
	// The devices that a command is given, and the page that it asks for, may well be what was varied.
	last := lastWord(name)
	if last == "ids" || (isWebAddress(value) && hasPage(value)) {
		return false
	}
	return NamesRun(name, value) || (slices.Contains(outputOptions, last) && pathShape().MatchString(value))
}

// hasPage reports whether an address names more than a server, or the root of its API.
func hasPage(address string) bool {
	_, page, _ := strings.Cut(strings.Replace(address, "://", "", 1), "/")
	return page != "" && strings.Trim(page, "/") != "v1"
}
