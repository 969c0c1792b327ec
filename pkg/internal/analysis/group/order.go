package group

import (
	"fmt"

	"bx/pkg/record"
)

// isOrdered reports whether there are several runs, and each is known to have run after the one before it.
func (d *draft) isOrdered() bool {
	for i := 1; i < len(d.runs); i++ {
		previous := d.originOf(d.runs[i-1])
		if !d.originOf(d.runs[i]).follows(previous) {
			return false
		}
	}
	return len(d.runs) > 1
}

// flagMissingTimes tells of the runs that lack the time which most have, since those keep the order unknown.
func (d *draft) flagMissingTimes() {
	// No pattern is looked for among fewer runs anyway.
	const minRuns = 4
	if d.group.Ordered || len(d.runs) < minRuns {
		return
	}

	missing := 0
	for _, run := range d.runs {
		if d.originOf(run).micros == 0 {
			missing++
		}
	}
	if missing == 0 || 2*missing > len(d.runs) {
		return
	}

	const message = "the time is missing from %d of %d runs, so their order is unknown, " +
		"and no drift, step or warm-up was looked for"
	d.raise(record.Flag{Type: record.FlagNote, Message: fmt.Sprintf(message, missing, len(d.runs))})
}
