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
func (s *sweeper) readLog(path string, value record.Value) ([]record.Record, error) {
	files := slices.Values([]*source.File{source.OnDisk(path, s.Limits)})
	options := scan.Options{
		Read: format.Reader(s.Reading),
		Set:  record.Fields{{Key: s.Key, Value: value}},
	}

	var records []record.Record
	keep := func(rec record.Record) error {
		if run, isRun := rec.(*record.Run); isRun {
			s.placeOnAxis(run, value)
		}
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

// placeOnAxis makes a run a point of the sweep.
func (s *sweeper) placeOnAxis(run *record.Run, value record.Value) {
	// A command may print finished records, to which the scan adds no config.
	run.Config = slices.Clone(run.Config)
	run.Config.Set(s.Key, value)

	// A step of a load test keeps its own axis, through which later stages find its load.
	if run.Step == nil {
		run.Axis = s.Key
	}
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
