package record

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
	Format string `json:"format,omitempty"`
	Source string `json:"source,omitempty"`
	// Run names the independent repetition. Records that share it count as one run.
	Run string `json:"run,omitempty"`
	// Time is RFC 3339.
	Time string `json:"time,omitempty"`
	// Seq is the record's position in Source, from 1. InOrder says that the
	// source lists its runs in the order in which they ran.
	Seq     int    `json:"seq,omitempty"`
	InOrder bool   `json:"in_order,omitempty"`
	Status  string `json:"status,omitempty"`
	Reason  string `json:"reason,omitempty"`

	Config   Fields       `json:"config"`
	Axis     string       `json:"axis,omitempty"`
	Metrics  Map[float64] `json:"metrics"`
	Units    Map[string]  `json:"units,omitempty"`
	Better   Map[string]  `json:"better,omitempty"`
	Ungraded []string     `json:"ungraded,omitempty"`
	// Repeats holds the measurements within one process of which Metrics are the means.
	Repeats Map[Series] `json:"repeats,omitempty"`
	// Inferred says that config and metrics were told apart by their types alone.
	Inferred bool `json:"inferred,omitempty"`

	// Step is set if the run is a step of a load test.
	Step *Step `json:"step,omitempty"`

	// Errors counts the failed ones among Requests.
	Requests int    `json:"requests,omitempty"`
	Errors   int    `json:"errors,omitempty"`
	Meta     Fields `json:"meta,omitempty"`
	Flags    []Flag `json:"flags,omitempty"`

	// Roles says what some keys of Config and Meta mean.
	Roles Roles `json:"roles,omitempty"`
	// Folder is set if the run is a folder of files, of which Source is only one.
	Folder string `json:"folder,omitempty"`
}

// Kind returns "run".
func (*Run) Kind() string { return "run" }

// Failed reports whether the run must stay out of every average.
func (r *Run) Failed() bool { return r.Status != "" && r.Status != StatusOK }

// AddMetric sets a metric and its unit, which may be empty. It ignores a value
// that is not finite.
func (r *Run) AddMetric(name string, value float64, unit string) {
	if !finite(value) {
		return
	}
	r.Metrics.Set(name, value)
	if unit != "" {
		r.Units.Set(name, unit)
	}
}

// A RunRef tells where one value of a [Group] or [Stat] came from.
type RunRef struct {
	Run      string `json:"run,omitempty"`
	Source   string `json:"source,omitempty"`
	Time     string `json:"time,omitempty"`
	Requests int    `json:"requests,omitempty"`
	Errors   int    `json:"errors,omitempty"`
}

// A Group holds the runs of one configuration.
type Group struct {
	Config Fields `json:"config"`
	Axis   string `json:"axis,omitempty"`
	// AxisNote describes this point of the axis, such as a sweep step's measured rate.
	AxisNote string   `json:"axis_note,omitempty"`
	N        int      `json:"n"`
	Runs     []RunRef `json:"runs,omitempty"`
	// Ordered says that the runs stand in the order in which they ran.
	Ordered  bool         `json:"ordered,omitempty"`
	Units    Map[string]  `json:"units,omitempty"`
	Better   Map[string]  `json:"better,omitempty"`
	Ungraded []string     `json:"ungraded,omitempty"`
	Varies   Map[[]Value] `json:"varies,omitempty"`
	Flags    []Flag       `json:"flags,omitempty"`
	// Roles says what some keys of Config mean.
	Roles Roles `json:"roles,omitempty"`
	// Values has N values for each metric, NaN where a run lacks it.
	Values Map[Series] `json:"values"`
}

// Kind returns "group".
func (*Group) Kind() string { return "group" }
