package source

import (
	"errors"
	"fmt"
	"io/fs"
)

// A LineError is a fault in the text of a file, as opposed to one in reading it.
type LineError struct {
	// Line counts from 1.
	Line    int
	Message string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Cause strips the operation and path from a file error, as messages name the file already.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
