//go:build unix

package main

import (
	"fmt"
	"slices"
)

// A contest is one job, which bx and its peers all do.
type contest struct {
	name  string
	input input
	// toStats is bx's pipeline up to the stats. It is timed with the Markdown report at its end.
	toStats pipeline
	// metric is the one whose CVs the peers print, one on each line.
	metric string
	peers  []entrant
}

// An entrant is one way to do the job.
type entrant struct {
	name     string
	pipeline pipeline
	// printsCVs is false for an entrant that only reads the input, to show the least that any tool needs.
	printsCVs bool
}

// run times bx and the peers that are installed, and prints the outcome.
func (c contest) run(rounds int) error {
	if program := c.input.missing(); program != "" {
		fmt.Printf("  skipped: %s is not installed\n", program)
		return nil
	}
	if err := c.input.prepare(); err != nil {
		return err
	}

	bx := entrant{name: "bx", pipeline: c.toStats.then([]string{"bx-render", "md"})}
	entrants := append([]entrant{bx}, installed(c.peers)...)
	best, err := race(entrants, rounds)
	if err != nil {
		return err
	}

	// The check comes after the timing, because a child is charged with the memory that this process has used.
	if err := c.check(entrants); err != nil {
		return err
	}

	for i, e := range entrants {
		remark := fmt.Sprintf("by process: %.0f MiB", best[0].peaks)
		if i > 0 {
			remark = compare(best[0].seconds, best[i].seconds)
		}
		fmt.Printf("  %-10s %8.3f s %6.0f MiB   %s\n", e.name, best[i].seconds, slices.Max(best[i].peaks), remark)
	}
	return nil
}

// installed returns the peers that can run here, and names the others.
func installed(peers []entrant) []entrant {
	var present []entrant
	for _, peer := range peers {
		if program := peer.pipeline.missing(); program != "" {
			fmt.Printf("  %-10s skipped: %s is not installed\n", peer.name, program)
			continue
		}
		present = append(present, peer)
	}
	return present
}

// race returns the fastest run of each entrant. They take turns, so that a slow spell affects all alike.
func race(entrants []entrant, rounds int) ([]cost, error) {
	best := make([]cost, len(entrants))
	for round := range max(rounds, 1) {
		for i, e := range entrants {
			spent, err := e.pipeline.run(nil)
			if err != nil {
				return nil, err
			}
			if round == 0 || spent.seconds < best[i].seconds {
				best[i] = spent
			}
		}
	}
	return best, nil
}

func compare(bxSeconds, peerSeconds float64) string {
	if peerSeconds < bxSeconds {
		return fmt.Sprintf("bx takes %.1f times as long", bxSeconds/peerSeconds)
	}
	return fmt.Sprintf("bx is %.1f times as fast", peerSeconds/bxSeconds)
}
