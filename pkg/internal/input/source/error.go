package source

import "fmt"

// A LineError is a fault in the text of a file, as opposed to one in reading it.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
