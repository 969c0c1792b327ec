package record

import "bx/pkg/internal/base/jsoncodec"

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
	// Failing names the endpoints or labels whose operations failed most often, with their counts.
	Failing string `json:"failing,omitempty"`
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

func (s *Step) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "verdict", &s.Verdict)
	stringCodec.Field(o, "start", &s.Start)
	stringPointerCodec.Field(o, "stable_at", &s.StableAt)
	stringPointerCodec.Field(o, "end", &s.End)
	stringCodec.Field(o, "criterion", &s.Criterion)
	stringCodec.Optional(o, "failing", &s.Failing)
	stringCodec.Optional(o, "recorded", &s.Recorded)
	boolCodec.Optional(o, "unexplained", &s.Unexplained)
	stringCodec.Optional(o, "load_ended", &s.LoadEnded)
	intCodec.Field(o, "successes", &s.Successes)
	intCodec.Field(o, "failures", &s.Failures)
}
