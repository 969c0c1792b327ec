// Package plan reads NIXL EP's plans, checks them, and turns them into waves of launches.
package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/input/jsondoc"
)

// A Plan lists the ranks of each phase. A negative rank kills itself in that phase.
type Plan [][]int

const maxRank = 1 << 20

// Parse reads a plan's JSON. It checks the form only.
func Parse(data []byte) (Plan, error) {
	doc, err := jsondoc.ParseDocument(data)
	if err != nil {
		return nil, err
	}
	var p Plan
	for i, phase := range doc.Items() {
		var ranks []int
		for _, entry := range phase.Items() {
			rank, err := strconv.Atoi(entry.Raw())
			if err != nil || rank > maxRank || rank < -maxRank {
				return nil, fmt.Errorf("phase %d of the plan has %.20s, which is not a rank; ranks are whole numbers", i, entry.Raw())
			}
			ranks = append(ranks, rank)
		}
		if len(ranks) == 0 {
			return nil, fmt.Errorf("phase %d of the plan is not a list of one rank or more", i)
		}
		p = append(p, ranks)
	}
	if len(p) == 0 {
		return nil, errors.New("a plan is a list of one phase or more, such as [[0,1],[0,1,2,3]]")
	}
	return p, nil
}

// Active returns the ranks that live through a phase, in order. There are none before the first.
func (p Plan) Active(phase int) []int {
	if phase < 0 {
		return nil
	}
	return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(p[phase])), func(rank int) bool { return rank < 0 }))
}

// Kills reports whether the plan kills a rank in a phase.
func (p Plan) Kills(phase, rank int) bool {
	return phase >= 0 && phase < len(p) && rank > 0 && slices.Contains(p[phase], -rank)
}

// KillCount returns the number of planned kills.
func (p Plan) KillCount() (kills int) {
	for _, ranks := range p {
		for _, rank := range ranks {
			if rank < 0 {
				kills++
			}
		}
	}
	return kills
}

func minus(ranks, sorted []int) []int {
	return slices.DeleteFunc(slices.Clone(ranks), func(rank int) bool {
		_, found := slices.BinarySearch(sorted, rank)
		return found
	})
}

// Joiners returns the ranks that are new processes in a phase.
func (p Plan) Joiners(phase int) []int { return minus(p.Active(phase), p.Active(phase-1)) }

// Workers returns the number of processes that the plan starts in all.
func (p Plan) Workers() (workers int) {
	for phase := range p {
		workers += len(p.Joiners(phase))
	}
	return workers
}
