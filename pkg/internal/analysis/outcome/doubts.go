package outcome

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/record"
)

// A Tolerance says how much may go wrong in a configuration before its metrics are no evidence.
type Tolerance struct {
	// MaxFailures is the percentage of the requests that may fail.
	MaxFailures float64
	// Accepted matches the config keys that are settings, though they look like the status of a failed run.
	Accepted *dataset.Patterns
}

// Doubts says why the stats of one configuration are no evidence, however good they look.
// failed are its runs that were left out.
func (t Tolerance) Doubts(stats []*record.Stat, failed []*record.Run) []string {
	var doubts []string

	runs := Runs(stats, failed)
	if runs.Failed > 0 {
		doubts = append(doubts, fmt.Sprintf("%v runs failed, and the metrics cover only the rest", runs))
	}

	doubts = append(doubts, Requests(stats, nil).Doubt(t.MaxFailures))
	doubts = append(doubts, StatusDoubt(stats[0], t.Accepted))

	for _, s := range stats {
		for _, flag := range s.Flags {
			if flag.Type == record.FlagIncomplete {
				doubts = append(doubts, flag.Message)
			}
		}
	}
	return slices.DeleteFunc(doubts, func(doubt string) bool { return doubt == "" })
}
