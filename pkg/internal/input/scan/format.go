package scan

import (
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
)

// A Format is one kind of result file. It sets JSON, Text or both.
type Format struct {
	// Name is what --format takes and runs carry. About is its line in --formats.
	Name, About string

	JSON *JSON
	Text *Text

	// Companion, if set, sees every file before it is opened. For one that the tool
	// leaves beside its results it returns [Companion] or [Repeat], and otherwise nil.
	Companion func(*source.File) error
}

// JSON reads a format one JSON document at a time.
type JSON struct {
	// Match reports whether an object is of this format.
	Match func(doc jsondoc.Node) bool
	// NewReader is called once for each file, at its first document of this format.
	// What the format must remember between documents lives in the reader that it
	// returns. A format that remembers nothing uses [EachDocument].
	NewReader func(*Input) DocumentReader
	// Bulk names the large parts that documents are read without.
	Bulk []jsondoc.Rule
}

// A DocumentReader emits the runs of one document. An error costs that document alone.
type DocumentReader func(Document) error

// A Document is a whole JSON file, a line of one, or an element of its top-level array.
type Document struct {
	jsondoc.Node
	// Line is where the document starts.
	Line int
	// Alone says that the document is the whole file.
	Alone bool
	// Members, if it is set, holds all the members of a flat object, already parsed.
	// The reader may change them, and must not keep the slice.
	Members []jsondoc.Scalar
	// LineText is the line that holds those members. The reader may show it to Memory,
	// and is then not given the later lines that the memory knows.
	LineText []byte
	Memory   *stencil.Memory
}

// EachDocument makes a [JSON.NewReader] of a function that reads each document by itself.
func EachDocument(read func(*Input, jsondoc.Node) error) func(*Input) DocumentReader {
	return func(in *Input) DocumentReader {
		return func(doc Document) error { return read(in, doc.Node) }
	}
}

// Text reads a format from a file's whole content, most often with [Input.Lines].
type Text struct {
	// Match reports whether a file that starts so is of this format.
	Match func(Head) bool
	Read  Func

	// MayBeJSON lets Match see files that look like JSON, for a format that decodes that itself.
	MayBeJSON bool
	// Anywhere says that results may follow much other output, as in a job's log.
	// Match then also sees the later parts of a file that no format has matched.
	Anywhere bool
	// Claims, if set, gives a file to Read by its name and its neighbours, whatever it holds.
	Claims func(*source.File) bool
}

// A Func reads one input. If it returns an error other than a [Skip], the runs
// that it has not released are dropped.
type Func func(*Input) error
