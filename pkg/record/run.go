package record

import "bx/pkg/internal/base/jsoncodec"

// The values of [Run.Status].
const (
	StatusOK     = "ok"
	StatusFailed = "failed"
)

// The directions in which a metric can be better.
const (
	Lower  = "lower"
	Higher = "higher"
)

// A Run is one measurement of one configuration.
type Run struct {
	// Format names the reader, and Source the file that it read.
	Format string `json:"format,omitempty"`
	Source string `json:"source,omitempty"`
	// Run names the independent repetition. Records that share it count as one run.
	Run string `json:"run,omitempty"`
	// Time is RFC 3339.
	Time string `json:"time,omitempty"`
	// Seq is the record's position in Source, from 1. InOrder says that the
	// source lists its runs in the order in which they ran.
	Seq     int  `json:"seq,omitempty"`
	InOrder bool `json:"in_order,omitempty"`
	// Status is StatusOK, which "" also means, or StatusFailed. Reason tells why the run failed.
	Status string `json:"status,omitempty"`
	Reason string `json:"reason,omitempty"`

	// Config is what was set, and Axis is the key of it that was swept, if any.
	Config Fields `json:"config"`
	Axis   string `json:"axis,omitempty"`
	// Metrics is what was measured. Units and Better have the same keys, where they are known.
	Metrics Map[float64] `json:"metrics"`
	Units   Map[string]  `json:"units,omitempty"`
	Better  Map[string]  `json:"better,omitempty"`
	// Ungraded names the metrics that only restate another.
	Ungraded []string `json:"ungraded,omitempty"`
	// Repeats holds the measurements within one process of which Metrics are the means.
	Repeats Map[Series] `json:"repeats,omitempty"`
	// Inferred says that config and metrics were told apart by their types alone.
	Inferred bool `json:"inferred,omitempty"`

	// Step is set if the run is a step of a load test.
	Step *Step `json:"step,omitempty"`

	// Errors counts the failed ones among Requests.
	Requests int `json:"requests,omitempty"`
	Errors   int `json:"errors,omitempty"`
	// Meta holds the circumstances of the run, which do not decide its group.
	Meta  Fields `json:"meta,omitempty"`
	Flags []Flag `json:"flags,omitempty"`

	// Roles says what some keys of Config and Meta mean.
	Roles Roles `json:"roles,omitempty"`
	// Folder is set if the run is a folder of files, of which Source is only one.
	Folder string `json:"folder,omitempty"`
	// NamePattern is the config's name with "{key}" in place of each other setting that it holds.
	NamePattern string `json:"name_pattern,omitempty"`
	// Exact lists the metrics that have no noise, so that one run settles them.
	Exact []string `json:"exact,omitempty"`
	// Skipped marks a failed run that was left out on purpose.
	Skipped bool `json:"skipped,omitempty"`
}

// These are the codecs of the fields that one record after another has alike.
var (
	unitsCodec = jsoncodec.Repeated(stringMapCodec)
	rolesCodec = jsoncodec.Repeated(stringMapCodec)
)

func (r *Run) fields(o jsoncodec.Object) {
	stringCodec.Optional(o, "format", &r.Format)
	stringCodec.Optional(o, "source", &r.Source)
	stringCodec.Optional(o, "run", &r.Run)
	stringCodec.Optional(o, "time", &r.Time)
	intCodec.Optional(o, "seq", &r.Seq)
	boolCodec.Optional(o, "in_order", &r.InOrder)
	stringCodec.Optional(o, "status", &r.Status)
	stringCodec.Optional(o, "reason", &r.Reason)
	fieldsCodec.Field(o, "config", &r.Config)
	stringCodec.Optional(o, "axis", &r.Axis)
	floatMapCodec.Field(o, "metrics", &r.Metrics)
	unitsCodec.Optional(o, "units", &r.Units)
	stringMapCodec.Optional(o, "better", &r.Better)
	stringListCodec.Optional(o, "ungraded", &r.Ungraded)
	seriesMapCodec.Optional(o, "repeats", &r.Repeats)
	boolCodec.Optional(o, "inferred", &r.Inferred)
	stepPointerCodec.Optional(o, "step", &r.Step)
	intCodec.Optional(o, "requests", &r.Requests)
	intCodec.Optional(o, "errors", &r.Errors)
	fieldsCodec.Optional(o, "meta", &r.Meta)
	flagListCodec.Optional(o, "flags", &r.Flags)
	rolesCodec.Optional(o, "roles", &r.Roles)
	stringCodec.Optional(o, "folder", &r.Folder)
	stringCodec.Optional(o, "name_pattern", &r.NamePattern)
	stringListCodec.Optional(o, "exact", &r.Exact)
	boolCodec.Optional(o, "skipped", &r.Skipped)
}

// Kind returns "run".
func (*Run) Kind() string { return "run" }

// Failed reports whether the run must stay out of every average.
func (r *Run) Failed() bool { return r.Status != "" && r.Status != StatusOK }

// AddMetric sets a metric and its unit, which may be empty. It ignores a value
// that is not finite.
func (r *Run) AddMetric(name string, value float64, unit string) {
	if !isFinite(value) {
		return
	}
	r.Metrics.Set(name, value)
	if unit != "" {
		r.Units.Set(name, unit)
	}
}
