package record

import "bx/pkg/internal/base/jsoncodec"

// The grades, from best to worst, and the grade of a metric without a CV.
const (
	Excellent  = "Excellent"
	Good       = "Good"
	Acceptable = "Acceptable"
	Poor       = "Poor"
	NoGrade    = "N/A"
)

// A Stat summarises one metric of one configuration.
type Stat struct {
	Config   Fields `json:"config"`
	Axis     string `json:"axis,omitempty"`
	AxisNote string `json:"axis_note,omitempty"`
	Metric   string `json:"metric"`
	Unit     string `json:"unit,omitempty"`
	Better   string `json:"better,omitempty"`
	// Ungraded keeps the metric out of Overall.
	Ungraded bool `json:"ungraded,omitempty"`

	// N counts the runs that have the metric. Mean to Std are in the metric's unit.
	N      int      `json:"n"`
	Mean   *float64 `json:"mean"`
	Median *float64 `json:"median"`
	Min    *float64 `json:"min"`
	Max    *float64 `json:"max"`
	Std    *float64 `json:"std"`
	// CV is in percent. Where it is nil, Reason says why.
	CV     *float64 `json:"cv"`
	Reason string   `json:"reason,omitempty"`
	Grade  string   `json:"grade"`
	// Thresholds are the three CVs, in percent, at which the grade falls.
	Thresholds []float64 `json:"thresholds,omitempty"`
	Overall    *Overall  `json:"overall"`

	// CVCI and MeanCI are 95% intervals.
	CVCI   *Interval `json:"cv_ci,omitempty"`
	MeanCI *Interval `json:"mean_ci,omitempty"`
	// Unreliable says that the data break the assumptions of CVCI.
	Unreliable bool `json:"ci_unreliable,omitempty"`
	// CVRange is where the true CV may lie. It is wider than CVCI, to allow for noise that is not normal.
	// A stat that was saved without it has only CVCI.
	CVRange *Interval `json:"cv_range,omitempty"`
	// GradeRange holds the grades at both ends of CVRange.
	// Settled says that they agree, that the runs vary at all, and that the interval is reliable.
	GradeRange []string    `json:"grade_range,omitempty"`
	Settled    bool        `json:"settled"`
	RunsNeeded *RunsNeeded `json:"runs_needed,omitempty"`

	// Limits are those on this metric. A limit on a metric that the configuration lacks is on
	// the configuration's first stat.
	Limits []Limit `json:"limits,omitempty"`

	Flags   []Flag    `json:"flags,omitempty"`
	Dropped []Dropped `json:"dropped,omitempty"`
	Ordered bool      `json:"ordered,omitempty"`
	// Roles says what some keys of Config and Meta mean.
	Roles Roles `json:"roles,omitempty"`
	// Meta holds the settings and circumstances outside Config that all the runs share.
	// [Append] writes the first 40 keys with RoleSetting, and [OtherSettingsKey] for the rest.
	Meta Fields `json:"meta,omitempty"`
	// NamePattern is that of the runs.
	NamePattern string `json:"name_pattern,omitempty"`
	// Exact says that the metric has no noise, so that one run settles it.
	Exact bool `json:"exact,omitempty"`
	// Grouping is nil if the config is the runs' own.
	Grouping *Grouping `json:"grouping,omitempty"`
	// Runs and Values go together, one entry for each run that has the metric.
	Runs   []RunRef `json:"runs,omitempty"`
	Values Series   `json:"values"`
}

// These are the codecs of the fields that all the stats of one configuration have alike.
var (
	statConfigCodec = jsoncodec.Repeated(fieldsCodec)
	statMetaCodec   = jsoncodec.Repeated(fieldsCodec)
	statRunsCodec   = jsoncodec.Repeated(runRefListCodec)
	thresholdsCodec = jsoncodec.Repeated(floatListCodec)
)

func (s *Stat) fields(o jsoncodec.Object) {
	statConfigCodec.Field(o, "config", &s.Config)
	stringCodec.Optional(o, "axis", &s.Axis)
	stringCodec.Optional(o, "axis_note", &s.AxisNote)
	stringCodec.Field(o, "metric", &s.Metric)
	stringCodec.Optional(o, "unit", &s.Unit)
	stringCodec.Optional(o, "better", &s.Better)
	boolCodec.Optional(o, "ungraded", &s.Ungraded)
	intCodec.Field(o, "n", &s.N)
	floatPointerCodec.Field(o, "mean", &s.Mean)
	floatPointerCodec.Field(o, "median", &s.Median)
	floatPointerCodec.Field(o, "min", &s.Min)
	floatPointerCodec.Field(o, "max", &s.Max)
	floatPointerCodec.Field(o, "std", &s.Std)
	floatPointerCodec.Field(o, "cv", &s.CV)
	stringCodec.Optional(o, "reason", &s.Reason)
	stringCodec.Field(o, "grade", &s.Grade)
	thresholdsCodec.Optional(o, "thresholds", &s.Thresholds)
	overallPointerCodec.Field(o, "overall", &s.Overall)
	intervalPointerCodec.Optional(o, "cv_ci", &s.CVCI)
	intervalPointerCodec.Optional(o, "mean_ci", &s.MeanCI)
	boolCodec.Optional(o, "ci_unreliable", &s.Unreliable)
	intervalPointerCodec.Optional(o, "cv_range", &s.CVRange)
	stringListCodec.Optional(o, "grade_range", &s.GradeRange)
	boolCodec.Field(o, "settled", &s.Settled)
	runsNeededPointerCodec.Optional(o, "runs_needed", &s.RunsNeeded)
	limitListCodec.Optional(o, "limits", &s.Limits)
	flagListCodec.Optional(o, "flags", &s.Flags)
	droppedListCodec.Optional(o, "dropped", &s.Dropped)
	boolCodec.Optional(o, "ordered", &s.Ordered)

	// A stat that is being read is abridged only once it has both fields, so neither is read into a copy.
	short := s.abridged()
	rolesCodec.Optional(o, "roles", &short.Roles)
	statMetaCodec.Optional(o, "meta", &short.Meta)

	stringCodec.Optional(o, "name_pattern", &s.NamePattern)
	boolCodec.Optional(o, "exact", &s.Exact)
	groupingPointerCodec.Optional(o, "grouping", &s.Grouping)
	statRunsCodec.Optional(o, "runs", &s.Runs)
	seriesCodec.Field(o, "values", &s.Values)
}

// Kind returns "stat".
func (*Stat) Kind() string { return "stat" }

// Overall summarises the CVs, in percent, of all graded metrics of a
// configuration at every point of its axis.
type Overall struct {
	AvgCV    float64 `json:"avg_cv"`
	MedianCV float64 `json:"median_cv"`
	MaxCV    float64 `json:"max_cv"`
	Letter   string  `json:"letter"`
}

func (v *Overall) fields(o jsoncodec.Object) {
	floatCodec.Field(o, "avg_cv", &v.AvgCV)
	floatCodec.Field(o, "median_cv", &v.MedianCV)
	floatCodec.Field(o, "max_cv", &v.MaxCV)
	stringCodec.Field(o, "letter", &v.Letter)
}

// RunsNeeded is the total number of runs that pins the mean to within
// Precision percent: Likely at the observed CV, Safe at its 80% upper bound.
type RunsNeeded struct {
	Likely    int     `json:"likely"`
	Safe      int     `json:"safe"`
	Precision float64 `json:"precision"`
}

func (r *RunsNeeded) fields(o jsoncodec.Object) {
	intCodec.Field(o, "likely", &r.Likely)
	intCodec.Field(o, "safe", &r.Safe)
	floatCodec.Field(o, "precision", &r.Precision)
}

// Dropped is a value that the user asked to leave out.
type Dropped struct {
	Run    string  `json:"run,omitempty"`
	Source string  `json:"source,omitempty"`
	Value  float64 `json:"value"`
	// Reason is Option and Note in one phrase.
	Reason string `json:"reason"`
	// Option is the command-line option that left the value out.
	Option string `json:"option,omitempty"`
	// Note is a doubt about the choice of this value, if there is one.
	Note string `json:"note,omitempty"`
}

func (d *Dropped) fields(o jsoncodec.Object) {
	stringCodec.Optional(o, "run", &d.Run)
	stringCodec.Optional(o, "source", &d.Source)
	floatCodec.Field(o, "value", &d.Value)
	stringCodec.Field(o, "reason", &d.Reason)
	stringCodec.Optional(o, "option", &d.Option)
	stringCodec.Optional(o, "note", &d.Note)
}
