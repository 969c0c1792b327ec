package record

// The values of [Step.Verdict].
const (
	StepCompleted            = "Completed"
	StepStabilityNotAchieved = "StabilityNotAchieved"
	StepUnstable             = "Unstable"
	StepUndetermined         = "Undetermined"
)

// A Step is the judgement of one step of a load test. Times are RFC 3339.
type Step struct {
	Verdict string `json:"verdict"`
	Start   string `json:"start"`
	// StableAt is nil for a step that never became stable.
	StableAt *string `json:"stable_at"`
	// End is nil for a step that is undetermined.
	End *string `json:"end"`
	// Criterion names what decided the verdict, with its numbers.
	Criterion string `json:"criterion"`
	// Recorded is the report's own verdict, where the step was replayed.
	Recorded string `json:"recorded,omitempty"`
	// Unexplained marks a recorded verdict that no criterion accounts for. Such a step is never fitted.
	Unexplained bool `json:"unexplained,omitempty"`
	// LoadEnded says why no step followed.
	LoadEnded string `json:"load_ended,omitempty"`
	// Successes and Failures count the operations from StableAt to End.
	Successes int `json:"successes"`
	Failures  int `json:"failures"`
}
