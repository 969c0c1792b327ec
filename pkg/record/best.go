package record

import "bx/pkg/internal/base/jsoncodec"

// The values of [Best.Outcome].
const (
	// OutcomeSole means that the base is shown to be ahead of every case that could win.
	OutcomeSole = "sole"
	// OutcomeTied means that some case cannot be told from the base.
	OutcomeTied = "tied"
	// OutcomeUntested means that the base leads, but the runs allow no test against some case.
	OutcomeUntested = "untested"
	// OutcomeUnopposed means that no case could win, or that there is none.
	OutcomeUnopposed = "unopposed"
	// OutcomeNone means that the base cannot win either.
	OutcomeNone = "none"
)

// The values of [Best.Standing].
const (
	// StandingBehind means that the case is shown to be worse than the base.
	StandingBehind = "behind"
	// StandingTied means that the case cannot be told from the base.
	StandingTied = "tied"
	// StandingUntested means that a side has one run, or runs that may not be repeats.
	StandingUntested = "untested"
	// StandingExcluded means that the case cannot win.
	StandingExcluded = "excluded"
)

// Best says that a diff's base was chosen as the best side of its config.
type Best struct {
	// Metric is what the sides were ranked by.
	Metric string `json:"metric"`
	// Outcome is the same on all the diffs of a config.
	Outcome string `json:"outcome"`
	// Standing is that of the case. It is "" if the base is the only side.
	Standing string `json:"standing,omitempty"`
	// Reason says why the case cannot win, and BaseReason why the base cannot.
	Reason     string `json:"reason,omitempty"`
	BaseReason string `json:"base_reason,omitempty"`
	// BaseLimits are to the base what [Diff.Limits] are to the case.
	BaseLimits []Limit `json:"base_limits,omitempty"`
}

func (b *Best) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "metric", &b.Metric)
	stringCodec.Field(o, "outcome", &b.Outcome)
	stringCodec.Optional(o, "standing", &b.Standing)
	stringCodec.Optional(o, "reason", &b.Reason)
	stringCodec.Optional(o, "base_reason", &b.BaseReason)
	limitListCodec.Optional(o, "base_limits", &b.BaseLimits)
}
