package group

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// flagMixedScales finds a rate of errors that one file showed to be in percent, while
// another, which had no value above 1, was read as a fraction. Each file is read alone.
func (d *draft) flagMixedScales() {
	hasErrors := func(run record.RunRef) bool { return run.Errors > 0 }
	if !d.inferred || !slices.ContainsFunc(d.group.Runs, hasErrors) {
		return
	}

	for _, metric := range d.group.Values {
		if !plain.IsShareOfFailures(metric.Key) {
			continue
		}

		asPercent, asFraction := false, false
		for i, run := range d.group.Runs {
			x := metric.Value[i]
			asPercent = asPercent || (x > 1 && givesErrors(x/100, run))
			asFraction = asFraction || (x < 1 && givesErrors(x, run))
		}

		if asPercent && asFraction {
			const message = "%s is in percent in some runs, but was read as a fraction in others, " +
				"whose counts of failed requests are then 100 times too high; name it %s_pct"
			d.raise(record.Flag{Type: record.FlagNote, Message: fmt.Sprintf(message, metric.Key, metric.Key)})
		}
	}
}

// givesErrors reports whether a share of a run's requests is just the number that failed.
func givesErrors(share float64, run record.RunRef) bool {
	return run.Errors > 0 && int(math.Round(share*float64(run.Requests))) == run.Errors
}
