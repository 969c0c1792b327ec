package group

import (
	"strings"

	"bx/pkg/internal/input/plain"
)

// rules are the options, with what has been worked out from them.
type rules struct {
	Options
	// perRun remembers the answers of plain.IsPerRun, which is slow.
	perRun map[string]bool
}

func newRules(options Options) *rules {
	return &rules{Options: options, perRun: map[string]bool{}}
}

// isPerRun reports whether the name of a key shows that it differs in every run.
func (r *rules) isPerRun(key string) bool {
	perRun, known := r.perRun[key]
	if !known {
		perRun = plain.IsPerRun(key)
		r.perRun[strings.Clone(key)] = perRun
	}
	return perRun
}
