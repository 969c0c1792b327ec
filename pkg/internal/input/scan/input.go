package scan

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Sink takes what a reader finds.
type Sink interface {
	Record(record.Record)
	// Verbatim takes a line of NDJSON that is a record already.
	Verbatim(rec record.Record, line []byte)
	// Note takes something that the user should know, and that is no problem.
	Note(message string)
	// Release sends on what has been found so far, which an error then cannot take back.
	Release()
}

// An Input is one file being read.
type Input struct {
	File    *source.File
	Content *source.Content
	Sink    Sink
	// Format names the format in the runs that are emitted.
	Format string
	// Extra is config that the user added, which wins over the file's own.
	Extra func(*source.File) record.Fields

	seq int
}

// A Func reads one input. If it returns an error, runs that it has not released are dropped.
type Func func(*Input) error

// A Skip is returned for a file that gives no runs and is no problem.
type Skip struct {
	Why string
	// Companion marks a file that belongs to results read elsewhere.
	Companion bool
}

func (s *Skip) Error() string { return s.Why }

// NotResult is the Skip of a file that holds no results.
func NotResult(why string) error { return &Skip{Why: why} }

// Companion is the Skip of a sidecar, or of a file that repeats others.
func Companion(why string) error { return &Skip{Why: why, Companion: true} }

// Reopen starts the content again from its first byte.
func (in *Input) Reopen() error {
	in.Content.Close()
	content, err := in.File.Open()
	if err == nil {
		in.Content = content
	}
	return err
}

// Problem reports a line that cannot be used, or with line 0 a part of the file.
func (in *Input) Problem(line int, format string, args ...any) {
	in.Sink.Record(&record.Problem{Source: in.File.Name, Line: line, Message: secret.Scrub(fmt.Sprintf(format, args...))})
}

// ProblemOf words an error in the named file as a problem.
func ProblemOf(name string, err error) *record.Problem {
	if problem, ok := errors.AsType[*record.Problem](err); ok {
		return problem
	}
	if syntax, ok := errors.AsType[*source.LineError](err); ok {
		return &record.Problem{Source: name, Line: syntax.Line, Message: secret.Scrub(syntax.Message)}
	}
	return &record.Problem{Source: name, Message: secret.Scrub(source.Cause(err).Error())}
}

// Identify names a record that is a whole run, by the producer's own id if
// there is one and else by its place, together with its time and its metrics so far.
func (in *Input) Identify(run *record.Run, producerID string) {
	if producerID == "" {
		producerID = in.File.Name + "#" + strconv.Itoa(in.seq)
	}
	values := make([]byte, 0, 8*len(run.Metrics))
	for _, metric := range run.Metrics {
		values = binary.LittleEndian.AppendUint64(values, math.Float64bits(metric.Value))
	}
	run.Run = ID(producerID, run.Time, string(values))
}

// ID hashes parts to a run's name.
func ID(parts ...string) string {
	data := make([]byte, 0, 512)
	for _, part := range parts {
		data = append(append(data, part...), 0)
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Emit completes a run with where it came from, and sends it on.
func (in *Input) Emit(run *record.Run) { in.EmitFrom(in.File, run) }

// EmitFrom is Emit for a run that another file holds.
func (in *Input) EmitFrom(file *source.File, run *record.Run) {
	if run.Run == "" {
		in.Identify(run, "")
	}
	in.seq++
	run.Format, run.Source = in.Format, file.Name
	if run.Seq == 0 {
		run.Seq = in.seq
	}
	if run.Status == "" {
		run.Status = record.StatusOK
	}
	run.Reason = secret.Scrub(run.Reason)
	run.Config = scrubbed(nil, run.Config)
	if in.Extra != nil {
		extra := in.Extra(file)
		// What the user adds leads the config, and so the labels.
		run.Config = append(slices.Clone(extra), slices.DeleteFunc(run.Config, func(e record.Entry[record.Value]) bool {
			return !extra.Get(e.Key).Absent()
		})...)
	}
	if run.Config.Get(run.Axis).Absent() {
		run.Axis = ""
	}
	place := append(make(record.Fields, 0, len(run.Meta)+2),
		record.Entry[record.Value]{Key: "dir", Value: record.Text(file.Dir())},
		record.Entry[record.Value]{Key: "file", Value: record.Text(file.Base())})
	run.Meta = scrubbed(place, run.Meta)
	in.Sink.Record(run)
}

func scrubbed(dst, fields record.Fields) record.Fields {
	for _, field := range fields {
		if clean := secret.Scrub(field.Value.String()); clean != field.Value.String() {
			field.Value = record.Text(clean)
		}
		if _, taken := dst.Lookup(field.Key); !taken {
			dst = append(dst, field)
		}
	}
	return dst
}

// Fail marks a run as one that must not be averaged in.
func Fail(run *record.Run, format string, args ...any) {
	run.Status, run.Reason = record.StatusFailed, fmt.Sprintf(format, args...)
}

// Setting makes a setting of a JSON value.
func Setting(node jsondoc.Node) record.Value {
	if node.IsString() {
		return record.Text(node.Text())
	}
	var value record.Value
	_ = value.UnmarshalJSON([]byte(node.Raw())) // it takes any JSON
	return value
}

// StampOf is Stamp for a JSON time or epoch, and "" for anything else.
func StampOf(node jsondoc.Node) string {
	t, ok := parse.Time(node.Text())
	if !ok {
		t, ok = parse.Epoch(node.Number())
	}
	if !ok {
		return ""
	}
	return parse.Stamp(t)
}
