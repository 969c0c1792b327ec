package nixl

import (
	"strings"

	"bx/pkg/internal/base/lists"
)

// A rankInPhase is one rank during one phase.
type rankInPhase struct{ rank, phase int }

// A progress is how far one rank came in one phase.
type progress struct {
	rankInPhase
	// source and line are where the rank first spoke in the phase.
	source string
	line   int

	measured bool
	ended    bool
	// left says that the rank announced its own kill or removal.
	left bool
}

// lacks words what a rank that stays through a phase has not done in it, or returns "".
func (p *progress) lacks() string {
	var lacks []string
	if !p.measured {
		lacks = append(lacks, "no finite measurement")
	}
	if !p.ended {
		lacks = append(lacks, "no end")
	}
	return strings.Join(lacks, " and ")
}

// A phaseTracker follows each rank through its phases.
type phaseTracker struct {
	// all holds every progress in the order of its start, and latest the last one of each rank and phase.
	all    []*progress
	latest map[rankInPhase]*progress
	// sawKill says that a rank announced its own kill.
	sawKill bool
}

func newPhaseTracker() *phaseTracker {
	return &phaseTracker{latest: map[rankInPhase]*progress{}}
}

// follow takes the next event of the log that is named source.
func (t *phaseTracker) follow(source string, e event) {
	switch e.kind {
	case phaseStarted:
		// A log may hold several runs, and one that ended says nothing for the next.
		if p := t.progressOf(source, e); p.measured || p.ended || p.left {
			t.start(source, e)
		}
	case measured:
		p := t.progressOf(source, e)
		p.measured = p.measured || e.sample.hasBandwidth
	case phaseEnded:
		t.progressOf(source, e).ended = true
	case selfKilled:
		t.progressOf(source, e).left = true
		t.sawKill = true
	case removed:
		t.progressOf(source, e).left = true
	}
}

// progressOf returns the progress of the event's rank in its phase, which it starts if there is none.
func (t *phaseTracker) progressOf(source string, e event) *progress {
	if p := t.latest[rankInPhase{rank: e.rank, phase: e.phase}]; p != nil {
		return p
	}
	return t.start(source, e)
}

func (t *phaseTracker) start(source string, e event) *progress {
	p := &progress{rankInPhase: rankInPhase{rank: e.rank, phase: e.phase}, source: source, line: e.line}
	t.all = append(t.all, p)
	t.latest[p.rankInPhase] = p
	return p
}

// unfinished returns the phases that a rank started, and neither finished nor said that it left.
func (t *phaseTracker) unfinished() []*progress {
	return lists.Filter(t.all, func(p *progress) bool {
		return p.phase != noPhase && !p.left && p.lacks() != ""
	})
}
