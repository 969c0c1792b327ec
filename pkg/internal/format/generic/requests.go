package generic

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// WithRequests wraps the reader of all files, for those that have a row for each
// request. With [Options.PerRequest] it makes one run of a file's rows. Without,
// it warns of rows that overlap in time. It works on the runs that the readers of
// this package emit, so tables and JSON are treated alike.
func WithRequests(options Options, read scan.Func) scan.Func {
	if options.PerRequest {
		return func(in *scan.Input) error { return readRequests(in, options, read) }
	}
	return func(in *scan.Input) error { return readWarningOfOverlap(in, read) }
}

// asRow returns the run that a record is, if a reader of this package made it.
func asRow(rec record.Record) (*record.Run, bool) {
	run, isRun := rec.(*record.Run)
	return run, isRun && (run.Format == csvName || run.Format == jsonName)
}

func readRequests(in *scan.Input, options Options, read scan.Func) error {
	sink := &requestSink{Sink: in.Sink, settings: options.settingNames(), byKey: map[string]*requestSet{}}
	in.Sink = sink
	err := read(in)
	in.Sink = sink.Sink
	if err != nil {
		return err
	}

	// A lone JSON object is a run's own summary, and no list of requests.
	if sink.rows == 1 && sink.first.Format == jsonName {
		in.Sink.Record(sink.first)
		return nil
	}

	for i, set := range sink.sets {
		run := set.summary()
		run.Seq = i + 1
		for _, flag := range run.Flags {
			in.Sink.Note(in.File.Name + ": " + flag.Message)
		}

		in.Format = sink.first.Format
		in.Emit(run)
	}
	return nil
}

// A requestSink keeps a file's rows, and passes on everything else.
type requestSink struct {
	scan.Sink
	// settings are the names given with --config. Rows that differ in them belong to different runs.
	settings []string

	sets  []*requestSet
	byKey map[string]*requestSet
	rows  int
	first *record.Run
}

// Record implements [scan.Sink].
func (s *requestSink) Record(rec record.Record) {
	row, isRow := asRow(rec)
	if !isRow {
		s.Sink.Record(rec)
		return
	}

	s.rows++
	if s.first == nil {
		s.first = row
	}
	s.setOf(row).add(row)
}

func (s *requestSink) setOf(row *record.Run) *requestSet {
	var chosen record.Fields = lists.Filter(row.Config, func(field record.Entry[record.Value]) bool {
		return slices.ContainsFunc(s.settings, func(name string) bool { return strings.EqualFold(name, field.Key) })
	})

	key := configKey(chosen)
	if s.byKey[key] == nil {
		s.byKey[key] = &requestSet{chosen: chosen}
		s.sets = append(s.sets, s.byKey[key])
	}
	return s.byKey[key]
}

// configKey returns a text that is the same for equal configs.
func configKey(config record.Fields) string {
	var key strings.Builder
	for _, field := range config {
		fmt.Fprintf(&key, "%q=%q,", field.Key, field.Value.String())
	}
	return key.String()
}
