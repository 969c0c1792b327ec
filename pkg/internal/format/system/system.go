// Package system reads the JSON of benchmarks that measure a machine itself: fio
// for storage, and iperf3 for the network. It takes such a file, in which the
// tool's messages may surround the JSON, and gives its runs.
//
// Each format is one file. Start reading at iperf3.go, which is the simpler.
package system

import (
	"bytes"
	"regexp"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// An embedded is a JSON document within a text.
type embedded struct {
	scan.Document
	// before is the text from the start of the previous document, or of the file, up to this one.
	before []byte
}

// isUnnamedPage reports whether a file is Markdown that was found in a folder. Such a page only quotes results.
func isUnnamedPage(head scan.Head) bool {
	return !head.File.Named && head.IsMarkdown()
}

// findDocuments reads the document at each match of start. One that is damaged or cut short is a problem.
func findDocuments(in *scan.Input, start *regexp.Regexp) ([]embedded, error) {
	text, err := in.Content.All(in.File.Limits)
	if err != nil {
		return nil, err
	}
	matches := start.FindAllIndex(text, -1)
	if matches == nil {
		return nil, scan.NotResult("it holds no JSON of " + in.Format)
	}

	var found []embedded
	decoder := jsondoc.NewDecoder(nil)
	decoder.MaxValue = int(in.File.Limits.Value)
	line := 1
	previous := 0
	for i, match := range matches {
		before := text[previous:match[0]]
		line += bytes.Count(before, []byte{'\n'})
		previous = match[0]

		end := len(text)
		if i+1 < len(matches) {
			end = matches[i+1][0]
		}
		decoder.Reset(bytes.NewReader(text[match[0]:end]))
		decoder.StartAt(line)

		node, err := decoder.Value()
		if err != nil {
			in.Sink.Record(scan.ProblemOf(in.File.Name, err))
			continue
		}
		found = append(found, embedded{Document: scan.Document{Node: node, Line: line}, before: before})
	}
	return found, nil
}
