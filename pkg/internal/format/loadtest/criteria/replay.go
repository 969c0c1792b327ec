package criteria

// Replay judges a step from recorded operations, as if they were arriving live.
// The operations must be sorted by their ends. Those after end are not used.
// The two times are those of [Judge.Close].
func (j *Judge) Replay(ops []Op, end, sampledTo int64) Outcome {
	for _, op := range Between(ops, j.step.Start, end) {
		// A poll at the instant when an operation ends must see that operation.
		j.PollUntil(op.End - 1)
		if j.Decided() {
			break
		}
		j.Observe(op)
	}

	j.Close(end, sampledTo)
	return j.Outcome
}

// Confirm reports whether the criteria account for a recorded outcome, and if so, why.
//
// It evaluates them only at the two instants that were recorded. Unlike a replay,
// this needs no tolerance for a producer whose polls drifted.
func (j *Judge) Confirm(ops []Op, recorded Outcome) (why string, confirmed bool) {
	from := j.step.Start
	if recorded.Stable {
		j.evaluateAfter(Between(ops, from, recorded.StableAt), recorded.StableAt)
		if !j.Stable {
			return "", false
		}
		from = recorded.StableAt + 1
	}

	j.evaluateAfter(Between(ops, from, recorded.End), recorded.End)
	return j.Why, j.Verdict == recorded.Verdict && j.Stable == recorded.Stable
}

// evaluateAfter observes the operations, and then evaluates the criteria once.
func (j *Judge) evaluateAfter(ops []Op, now int64) {
	for _, op := range ops {
		j.Observe(op)
	}
	j.evaluate(now)
}
