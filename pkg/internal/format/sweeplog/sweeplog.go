// Package sweeplog lets any scan read the folder of a sweep as the sweep itself did.
//
// A sweep saves the output for each value as KEY_VALUE.log, and lists its keys in
// a file beside the logs. [Reader] takes the function that reads result files, and
// gives one that also places the runs of such a log at their value of the swept key.
package sweeplog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const (
	// KeysFile lists the keys that were swept in its folder, one on each line.
	KeysFile = "sweep.keys"
	// LockFile is locked while a sweep runs in its folder.
	LockFile = "sweep.lock"
	// Extension ends the name of a log.
	Extension = ".log"
)

// Stem returns the name of the files for one value of a key, without their extensions.
func Stem(key string, value record.Value) string {
	return key + "_" + value.String()
}

// Reader returns a function that reads every file with read, and places the runs of a sweep's logs.
func Reader(read scan.Func) scan.Func {
	return func(in *scan.Input) error {
		if name := in.File.Base(); name == KeysFile || name == LockFile {
			return scan.Companion("it describes the sweep beside it")
		}

		at, err := pointOf(in.File)
		if err != nil {
			return err
		}
		if at != nil {
			at.prepare(in)
		}
		return read(in)
	}
}

// A point is the value of the swept key at which a log was made.
type point struct {
	key   string
	value record.Value
}

// pointOf returns the point that a file is the log of, or nil if it is no sweep's log.
func pointOf(file *source.File) (*point, error) {
	stem, isLog := strings.CutSuffix(source.Uncompressed(file.Base()), Extension)
	cut := strings.LastIndexByte(stem, '_')
	if !isLog || cut < 0 || file.IsPipe() {
		return nil, nil
	}

	key := stem[:cut]
	value, notNumber := strconv.ParseFloat(stem[cut+1:], 64)
	list := file.Sibling(KeysFile)
	if notNumber != nil || list == nil {
		return nil, nil
	}

	keys, err := list.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", list.Name, err)
	}
	if !slices.Contains(strings.Fields(string(keys)), key) {
		return nil, nil
	}
	return &point{key: key, value: record.Number(value)}, nil
}

// prepare makes an input give its runs at the point.
func (p *point) prepare(in *scan.Input) {
	// The log is known to hold results, so it is read as readily as a file that the user named.
	named := *in.File
	named.Named = true
	in.File = &named

	userConfig := in.UserConfig
	in.UserConfig = func(file *source.File) record.Fields {
		var config record.Fields
		if userConfig != nil {
			config = slices.Clone(userConfig(file))
		}
		config.Set(p.key, p.value)
		return config
	}
	in.Sink = placingSink{Sink: in.Sink, point: p}
}

// A placingSink makes each run that passes through it a point of the sweep.
type placingSink struct {
	scan.Sink
	*point
}

// Record implements [scan.Sink].
func (s placingSink) Record(rec record.Record) {
	if run, isRun := rec.(*record.Run); isRun {
		// A command may print finished records, to which the scan adds no config.
		run.Config = slices.Clone(run.Config)
		run.Config.Set(s.key, s.value)
		run.Axis = s.key
	}
	s.Sink.Record(rec)
}

// Verbatim implements [scan.Sink]. A run is encoded anew, since its line lacks the point.
func (s placingSink) Verbatim(rec record.Record, line []byte) {
	if _, isRun := rec.(*record.Run); isRun {
		s.Record(rec)
		return
	}
	s.Sink.Verbatim(rec, line)
}
