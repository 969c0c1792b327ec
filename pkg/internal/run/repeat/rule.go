package repeat

// A rule says when there are enough rounds.
type rule interface {
	// isDone is asked after every round, and once of the rounds that are resumed.
	// isOutOfTime says that no round follows in this session, whatever the answer.
	isDone(isOutOfTime bool) (bool, error)
	// interval describes the result so far, for the status line. It is "" if there is none yet.
	interval() string
	// conclude adds the rule's findings, after the last round.
	conclude(*Outcome) error
}

func (s *session) newRule() rule {
	switch {
	case s.Judging.Gate:
		return newGate(s)
	case s.Precision > 0:
		return precisionRule{s}
	}
	return fixedRule{s}
}

// A fixedRule stops after a number of rounds that the results do not change.
type fixedRule struct {
	*session
}

func (r fixedRule) isDone(bool) (bool, error) {
	return r.evidence.rounds >= r.mostRounds(), nil
}

func (r fixedRule) interval() string { return r.widestInterval() }

func (r fixedRule) conclude(*Outcome) error { return nil }
