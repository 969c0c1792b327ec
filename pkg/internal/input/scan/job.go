package scan

import (
	"bytes"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// JobLines is [Input.Lines] for the output of a parallel job. It also removes the launcher's rank prefixes.
func (in *Input) JobLines(visit func(source.Line)) error {
	return in.Lines(func(line source.Line) error {
		line.Text = source.WithoutRank(line.Text)
		visit(line)
		return nil
	})
}

// HasJobLine reports whether the pattern matches a line of the head, decoded as [Input.JobLines]
// does it. Such a line holds the word, which keeps other logs quick to pass over.
func (h Head) HasJobLine(word string, pattern parse.Pattern) bool {
	if !h.Contains(word) {
		return false
	}

	found := false
	try := func(line source.Line) error {
		found = found || pattern().MatchString(source.WithoutRank(line.Text))
		return nil
	}
	var options source.LineOptions
	if source.CanBeNeedles([]string{word}) {
		options.Holding = source.NewNeedles(word)
	}

	// Only a line beyond the limits fails, and that is no match.
	_ = source.ReadLines(bytes.NewReader(h.Bytes), h.File.Limits, options, try)
	return found
}
