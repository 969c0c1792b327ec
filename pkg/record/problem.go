package record

import (
	"fmt"

	"bx/pkg/internal/base/jsoncodec"
)

// A Problem is a file or line that could not be used.
type Problem struct {
	Source  string `json:"source"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Skipped marks a file that is not damaged, and looks like a result, but was not read.
	Skipped bool `json:"skipped,omitempty"`
}

func (p *Problem) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "source", &p.Source)
	intCodec.Optional(o, "line", &p.Line)
	stringCodec.Field(o, "message", &p.Message)
	boolCodec.Optional(o, "skipped", &p.Skipped)
}

// Kind returns "problem".
func (*Problem) Kind() string { return "problem" }

// Place gives the source, with ":line" if there is a line.
func (p *Problem) Place() string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d", p.Source, p.Line)
	}
	return p.Source
}

// Error gives the problem as "source:line: message".
func (p *Problem) Error() string { return p.Place() + ": " + p.Message }
