package record

// The values of [Diff.Verdict].
const (
	Better  = "better"
	Worse   = "worse"
	Changed = "changed"
	Same    = "same"
	Unsure  = "unsure"
	Missing = "missing"
)

// The values of [Diff.Gate].
const (
	GatePass         = "pass"
	GateFail         = "fail"
	GateInconclusive = "inconclusive"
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
	Change    *float64  `json:"change"`
	ChangeCI  *Interval `json:"change_ci"`
	P         *float64  `json:"p"`
	PAdjusted *float64  `json:"p_adjusted"`
	Margin    float64   `json:"margin"`
	Verdict   string    `json:"verdict"`
	Reason    string    `json:"reason,omitempty"`
	// RunsNeeded is how many runs on each side would likely decide what is open.
	RunsNeeded int `json:"runs_needed,omitempty"`
	// Geomean is the change of this case and metric over all configurations that have both sides.
	Geomean *float64 `json:"geomean,omitempty"`
	// Gate is set for the metrics that a gate judged.
	Gate  string `json:"gate,omitempty"`
	Flags []Flag `json:"flags,omitempty"`
	// Roles says what some keys of Config mean.
	Roles Roles `json:"roles,omitempty"`
}

// Kind returns "diff".
func (*Diff) Kind() string { return "diff" }
