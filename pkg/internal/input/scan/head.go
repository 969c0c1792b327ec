package scan

import (
	"bytes"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

const (
	// jsonStartSize is how many bytes are searched for the start of a JSON value.
	jsonStartSize = 256
	// maxZerosInText allows for the stray zero bytes that a crash leaves in a log.
	maxZerosInText = 8
)

// jsonStart tells JSON from logs whose lines start like "[INFO]" or "[2026-01-01".
var jsonStart = parse.NewPattern(`^(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{"\]]|$))`)

// A Head is the start of a file, by which its format is recognised.
type Head struct {
	File  *source.File
	Bytes []byte
}

// Contains reports whether any of the texts is in the head.
func (h Head) Contains(texts ...string) bool {
	for _, text := range texts {
		if bytes.Contains(h.Bytes, []byte(text)) {
			return true
		}
	}
	return false
}

// FirstLine returns the first line, decoded as [Input.Lines] does it.
func (h Head) FirstLine() string {
	raw, _, _ := bytes.Cut(h.Bytes, []byte{'\n'})

	var first string
	keep := func(line source.Line) error {
		first = line.Text
		return nil
	}
	// Only a line beyond the limits fails, and then it is rightly left empty.
	_ = source.ReadLines(bytes.NewReader(raw), h.File.Limits, source.LineOptions{}, keep)
	return first
}

// IsBlank reports whether the head holds nothing but white space.
func (h Head) IsBlank() bool { return len(h.trimmed()) == 0 }

// IsBinary reports whether the head has too many zero bytes to be text.
func (h Head) IsBinary() bool { return bytes.Count(h.Bytes, []byte{0}) > maxZerosInText }

// IsJSON reports whether the head starts as a JSON object or array does.
func (h Head) IsJSON() bool {
	start := h.trimmed()
	if bytes.HasPrefix(start, []byte(`{"`)) {
		return true
	}
	return jsonStart().Match(start[:min(len(start), jsonStartSize)])
}

func (h Head) trimmed() []byte { return bytes.TrimLeft(h.Bytes, " \t\r\n") }

// IsMarkdown reports whether the file is named as a Markdown page, which may only quote a result.
func (h Head) IsMarkdown() bool { return strings.HasSuffix(h.File.PlainBase(), ".md") }
