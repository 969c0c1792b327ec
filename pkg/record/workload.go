package record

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
	Cores             Moments  `json:"cores"`
	CorrDurationNodes *float64 `json:"corr_duration_nodes"`
	CorrDurationCores *float64 `json:"corr_duration_cores"`

	Small          Bursts `json:"small"`
	Heavy          Bursts `json:"heavy"`
	SuggestedFlags string `json:"suggested_flags"`
	Flags          []Flag `json:"flags,omitempty"`
}

// Kind returns "workload".
func (*Workload) Kind() string { return "workload" }

// Moments are a mean and a sample deviation.
type Moments struct {
	Mean *float64 `json:"mean"`
	Std  *float64 `json:"std"`
}

// Bursts describe how one class of jobs arrives. A range is nil where the class has no jobs to show it.
type Bursts struct {
	JobsInClass int       `json:"jobs_in_class"`
	Baseline    float64   `json:"baseline"`
	EventProb   float64   `json:"event_prob"`
	VolumeProb  float64   `json:"volume_prob"`
	BurstHours  int       `json:"burst_hours"`
	Jobs        *Interval `json:"jobs"`
	Duration    *Interval `json:"duration"`
	Nodes       *Interval `json:"nodes"`
	Cores       *Interval `json:"cores"`
}
