package sweep

import (
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/format"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// readLog returns the records in the log of one value. It fails if the log is
// missing, has no results, or has any problem, so that a sweep never rests on part of a log.
// The reader finds the key and the value in the folder, as it does for bx-scan.
func (s *sweeper) readLog(path string) ([]record.Record, error) {
	files := slices.Values([]*source.File{source.OnDisk(path, s.Limits)})
	options := scan.Options{Read: format.Reader(s.Reading)}

	var records []record.Record
	keep := func(rec record.Record) error {
		records = append(records, rec)
		return nil
	}

	var observer logObserver
	if err := scan.Records(files, options, keep, &observer); err != nil {
		return nil, err
	}
	if observer.err != nil {
		return nil, observer.err
	}
	return records, nil
}

// A logObserver keeps the first thing that is wrong with a log. It is a [scan.Observer].
type logObserver struct {
	err error
}

func (o *logObserver) Note(string) {}

func (o *logObserver) Problem(problem *record.Problem) {
	if o.err == nil {
		o.err = fmt.Errorf("its output is unusable: %s", problem.Message)
	}
}

func (o *logObserver) Done(outcome scan.FileOutcome) {
	if o.err == nil && outcome.Records == 0 {
		o.err = errors.New("its output holds no results that bx-scan reads")
	}
}
