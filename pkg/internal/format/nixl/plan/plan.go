// Package plan handles NIXL EP's plans, which say what ranks take part in each
// phase of a run.
//
// It takes a plan's JSON, and gives the ranks that join, live and are killed in
// each phase. Start reading at [Plan]. [Plan.Check] says whether a plan can
// run, and [Plan.Waves] turns it into launches on nodes.
package plan

import (
	"slices"

	"bx/pkg/internal/base/lists"
)

// A Plan lists the ranks of each phase. A negative rank kills itself in that
// phase, so [[0,1,2],[0,-1,2]] starts three ranks and then loses rank 1.
type Plan [][]int

// Active returns the ranks that live through a phase, in order. There are none before the first phase.
func (p Plan) Active(phase int) []int {
	if phase < 0 {
		return nil
	}

	active := lists.Filter(p[phase], func(rank int) bool { return rank >= 0 })
	slices.Sort(active)
	return slices.Compact(active)
}

// Joiners returns the ranks that are new processes in a phase, in order.
func (p Plan) Joiners(phase int) []int {
	return without(p.Active(phase), p.Active(phase-1))
}

// Killed returns the ranks that kill themselves in a phase, as the plan lists them.
func (p Plan) Killed(phase int) []int {
	var killed []int
	for _, entry := range p[phase] {
		if entry < 0 {
			killed = append(killed, -entry)
		}
	}
	return killed
}

// Kills reports whether the plan kills a rank in a phase. The phase may be one that the plan lacks.
func (p Plan) Kills(phase, rank int) bool {
	if phase < 0 || phase >= len(p) {
		return false
	}
	// Rank 0 cannot be killed, since -0 is 0.
	return rank > 0 && slices.Contains(p[phase], -rank)
}

// KillCount returns the number of planned kills.
func (p Plan) KillCount() int {
	count := 0
	for phase := range p {
		count += len(p.Killed(phase))
	}
	return count
}

// Workers returns the number of processes that the plan starts in all.
func (p Plan) Workers() int {
	count := 0
	for phase := range p {
		count += len(p.Joiners(phase))
	}
	return count
}

// NodesNeeded returns the number of nodes that the workers fill, at perNode on each.
func (p Plan) NodesNeeded(perNode int) int {
	return divideRoundingUp(p.Workers(), perNode)
}

// SlotsNeeded returns the number of workers that each node must take, for an equal share.
func (p Plan) SlotsNeeded(nodes int) int {
	return divideRoundingUp(p.Workers(), nodes)
}

func divideRoundingUp(n, by int) int {
	return (n + by - 1) / by
}

// without returns the ranks that are not among the others, which must be sorted.
func without(ranks, others []int) []int {
	return lists.Filter(ranks, func(rank int) bool {
		_, found := slices.BinarySearch(others, rank)
		return !found
	})
}
