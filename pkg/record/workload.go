package record

import "bx/pkg/internal/base/jsoncodec"

// A Workload describes the jobs of one Slurm accounting log.
type Workload struct {
	Source string `json:"source"`
	Jobs   int    `json:"jobs"`
	// StepRows are job steps, which are not jobs. Skipped counts SkippedRows by cause.
	StepRows    int      `json:"step_rows"`
	SkippedRows int      `json:"skipped_rows"`
	Skipped     Map[int] `json:"skipped,omitempty"`
	// HoursObserved spans the first submission to the last; ActiveHours had one or more.
	HoursObserved int `json:"hours_observed"`
	ActiveHours   int `json:"active_hours"`

	ArrivalsPerHour Moments `json:"arrivals_per_hour"`
	DurationHours   Moments `json:"duration_hours"`
	Nodes           Moments `json:"nodes"`
	// Cores are per node.
	Cores Moments `json:"cores"`
	// These are the correlations of a job's duration with its size.
	CorrDurationNodes *float64 `json:"corr_duration_nodes"`
	CorrDurationCores *float64 `json:"corr_duration_cores"`

	// Small and Heavy are the two classes of job.
	Small Bursts `json:"small"`
	Heavy Bursts `json:"heavy"`
	// SuggestedFlags make powersched generate a workload like this one.
	SuggestedFlags string `json:"suggested_flags"`
	Flags          []Flag `json:"flags,omitempty"`
}

func (w *Workload) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "source", &w.Source)
	intCodec.Field(o, "jobs", &w.Jobs)
	intCodec.Field(o, "step_rows", &w.StepRows)
	intCodec.Field(o, "skipped_rows", &w.SkippedRows)
	intMapCodec.Optional(o, "skipped", &w.Skipped)
	intCodec.Field(o, "hours_observed", &w.HoursObserved)
	intCodec.Field(o, "active_hours", &w.ActiveHours)
	momentsCodec.Field(o, "arrivals_per_hour", &w.ArrivalsPerHour)
	momentsCodec.Field(o, "duration_hours", &w.DurationHours)
	momentsCodec.Field(o, "nodes", &w.Nodes)
	momentsCodec.Field(o, "cores", &w.Cores)
	floatPointerCodec.Field(o, "corr_duration_nodes", &w.CorrDurationNodes)
	floatPointerCodec.Field(o, "corr_duration_cores", &w.CorrDurationCores)
	burstsCodec.Field(o, "small", &w.Small)
	burstsCodec.Field(o, "heavy", &w.Heavy)
	stringCodec.Field(o, "suggested_flags", &w.SuggestedFlags)
	flagListCodec.Optional(o, "flags", &w.Flags)
}

// Kind returns "workload".
func (*Workload) Kind() string { return "workload" }

// Moments are a mean and a sample deviation.
type Moments struct {
	Mean *float64 `json:"mean"`
	Std  *float64 `json:"std"`
}

func (m *Moments) fields(o jsoncodec.Object) {
	floatPointerCodec.Field(o, "mean", &m.Mean)
	floatPointerCodec.Field(o, "std", &m.Std)
}

// Bursts describe how one class of jobs arrives. A range is nil where the class has no jobs to show it.
type Bursts struct {
	JobsInClass int `json:"jobs_in_class"`
	// Baseline is the number of jobs that arrive in an ordinary hour.
	Baseline float64 `json:"baseline"`
	// EventProb and VolumeProb are the chance of a burst in an hour, estimated
	// from the hours that had one and from the jobs above the baseline.
	EventProb  float64 `json:"event_prob"`
	VolumeProb float64 `json:"volume_prob"`
	BurstHours int     `json:"burst_hours"`
	// Jobs, Duration, Nodes and Cores are the ranges within which a burst lies.
	Jobs     *Interval `json:"jobs"`
	Duration *Interval `json:"duration"`
	Nodes    *Interval `json:"nodes"`
	Cores    *Interval `json:"cores"`
}

func (b *Bursts) fields(o jsoncodec.Object) {
	intCodec.Field(o, "jobs_in_class", &b.JobsInClass)
	floatCodec.Field(o, "baseline", &b.Baseline)
	floatCodec.Field(o, "event_prob", &b.EventProb)
	floatCodec.Field(o, "volume_prob", &b.VolumeProb)
	intCodec.Field(o, "burst_hours", &b.BurstHours)
	intervalPointerCodec.Field(o, "jobs", &b.Jobs)
	intervalPointerCodec.Field(o, "duration", &b.Duration)
	intervalPointerCodec.Field(o, "nodes", &b.Nodes)
	intervalPointerCodec.Field(o, "cores", &b.Cores)
}
