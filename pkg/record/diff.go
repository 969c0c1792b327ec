package record

import "bx/pkg/internal/base/jsoncodec"

// The values of [Diff.Verdict].
const (
	// Better and Worse are significant changes of a metric whose direction is known.
	Better = "better"
	Worse  = "worse"
	// Changed is a significant change of a metric whose direction is unknown.
	Changed = "changed"
	// Same means that the change is not significant, and its interval lies within the margin.
	Same = "same"
	// Unsure means that the runs show neither a change nor its absence.
	Unsure = "unsure"
	// Missing means that one side lacks the metric.
	Missing = "missing"
)

// The values of [Diff.Gate].
const (
	GatePass         = "pass"
	GateFail         = "fail"
	GateInconclusive = "inconclusive"
)

// These are the metrics of the diffs which say that clearly more of a case's work failed than of the
// base's. Their means are percentages, and their Reason gives the counts.
const (
	MetricFailedRequests = "failed_request_share"
	MetricFailedRuns     = "failed_run_share"
)

// A Diff compares one metric of one case with the base. Changes are in percent.
type Diff struct {
	// Config is what both sides share; Base and Case are their values of the key By.
	Config Fields `json:"config"`
	By     string `json:"by"`
	Base   Value  `json:"base"`
	Case   Value  `json:"case"`
	Metric string `json:"metric"`
	Unit   string `json:"unit,omitempty"`
	Better string `json:"better,omitempty"`

	BaseMean *float64 `json:"base_mean"`
	Mean     *float64 `json:"mean"`
	BaseN    int      `json:"base_n"`
	N        int      `json:"n"`
	// Change is that of the geometric mean, or of the mean where a value is not positive.
	Change   *float64  `json:"change"`
	ChangeCI *Interval `json:"change_ci"`
	// P is the p-value of this change alone. PAdjusted allows for all the others in the report.
	P         *float64 `json:"p"`
	PAdjusted *float64 `json:"p_adjusted"`
	// Margin is the largest change that does not matter.
	Margin  float64 `json:"margin"`
	Verdict string  `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	// RunsNeeded is how many runs on each side would likely decide what is open.
	RunsNeeded int `json:"runs_needed,omitempty"`
	// Geomean is the change of this case and metric over all configurations that have both sides.
	Geomean *float64 `json:"geomean,omitempty"`
	// Gate is set for the metrics that a gate judged.
	Gate string `json:"gate,omitempty"`
	// GateLevel is the chance of a wrong verdict that the gate allowed itself, as a fraction, if that is not 0.05.
	// A gate that looks at the runs several times shares the 5% among its looks.
	GateLevel float64 `json:"gate_level,omitempty"`
	// GateReason is set if something other than the metric's own values makes the gate inconclusive.
	GateReason string `json:"gate_reason,omitempty"`
	// Limits tells how the case stands against each limit, whichever metric that is on.
	Limits []Limit `json:"limits,omitempty"`
	Flags  []Flag  `json:"flags,omitempty"`
	// Roles says what By and some keys of Config mean.
	Roles Roles `json:"roles,omitempty"`

	// Ungraded says that the metric restates another, or only describes the work.
	Ungraded bool `json:"ungraded,omitempty"`
	// BaseCV and CV are each side's coefficient of variation, in percent.
	BaseCV *float64 `json:"base_cv,omitempty"`
	CV     *float64 `json:"cv,omitempty"`
	// BaseGeometricMean and GeometricMean are those of each side's runs. They are set if Change is between them.
	BaseGeometricMean *float64 `json:"base_geometric_mean,omitempty"`
	GeometricMean     *float64 `json:"geometric_mean,omitempty"`
	// Differs lists the keys other than By in which the sides differ.
	Differs []string `json:"differs,omitempty"`
	// Best is set if the base was chosen as the best side.
	Best *Best `json:"best,omitempty"`
}

func (d *Diff) fields(o jsoncodec.Object) {
	fieldsCodec.Field(o, "config", &d.Config)
	stringCodec.Field(o, "by", &d.By)
	valueCodec.Field(o, "base", &d.Base)
	valueCodec.Field(o, "case", &d.Case)
	stringCodec.Field(o, "metric", &d.Metric)
	stringCodec.Optional(o, "unit", &d.Unit)
	stringCodec.Optional(o, "better", &d.Better)
	floatPointerCodec.Field(o, "base_mean", &d.BaseMean)
	floatPointerCodec.Field(o, "mean", &d.Mean)
	intCodec.Field(o, "base_n", &d.BaseN)
	intCodec.Field(o, "n", &d.N)
	floatPointerCodec.Field(o, "change", &d.Change)
	intervalPointerCodec.Field(o, "change_ci", &d.ChangeCI)
	floatPointerCodec.Field(o, "p", &d.P)
	floatPointerCodec.Field(o, "p_adjusted", &d.PAdjusted)
	floatCodec.Field(o, "margin", &d.Margin)
	stringCodec.Field(o, "verdict", &d.Verdict)
	stringCodec.Optional(o, "reason", &d.Reason)
	intCodec.Optional(o, "runs_needed", &d.RunsNeeded)
	floatPointerCodec.Optional(o, "geomean", &d.Geomean)
	stringCodec.Optional(o, "gate", &d.Gate)
	floatCodec.Optional(o, "gate_level", &d.GateLevel)
	stringCodec.Optional(o, "gate_reason", &d.GateReason)
	limitListCodec.Optional(o, "limits", &d.Limits)
	flagListCodec.Optional(o, "flags", &d.Flags)
	stringMapCodec.Optional(o, "roles", &d.Roles)
	boolCodec.Optional(o, "ungraded", &d.Ungraded)
	floatPointerCodec.Optional(o, "base_cv", &d.BaseCV)
	floatPointerCodec.Optional(o, "cv", &d.CV)
	floatPointerCodec.Optional(o, "base_geometric_mean", &d.BaseGeometricMean)
	floatPointerCodec.Optional(o, "geometric_mean", &d.GeometricMean)
	stringListCodec.Optional(o, "differs", &d.Differs)
	bestPointerCodec.Optional(o, "best", &d.Best)
}

// CountsFailures reports whether the diff compares shares of failures, and not a measurement.
func (d *Diff) CountsFailures() bool {
	return d.Metric == MetricFailedRequests || d.Metric == MetricFailedRuns
}

// Kind returns "diff".
func (*Diff) Kind() string { return "diff" }
