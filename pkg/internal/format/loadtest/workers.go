package loadtest

import (
	"cmp"
	"slices"

	"bx/pkg/internal/format/loadtest/criteria"
)

// liveWorkerTimeout is how long a worker of a live test may be silent and still
// count. JMeter's workers send their results in batches, up to a minute apart.
const liveWorkerTimeout = 90 * criteria.Second

// A worker is one of the machines of a distributed test. Each counts only its own users.
type worker struct {
	host string
	// team is what the workers have in common. Only the users of one team are added up.
	team string
}

// A workerLoad is the latest count of one worker's users, and the time until which it holds.
type workerLoad struct {
	worker
	users float64
	until int64
}

// A workerPool adds up the users of the workers that are running.
type workerPool struct {
	loads []workerLoad
}

// total takes a worker's own level, which holds until the given time, and returns the users of all the workers.
func (p *workerPool) total(l level, until int64) float64 {
	p.loads = slices.DeleteFunc(p.loads, func(load workerLoad) bool {
		return load.until < l.at || load.worker == l.worker
	})
	p.loads = append(p.loads, workerLoad{worker: l.worker, users: l.users, until: until})

	// A host that is in several teams has the same users in each.
	for i := range p.loads {
		if p.loads[i].host == l.worker.host {
			p.loads[i].users = l.users
		}
	}

	total := l.users
	counted := ""
	for i, load := range p.loads {
		if i > 0 && load.team == counted {
			continue
		}
		counted = load.team

		if users, workers := p.teamTotal(load.team); workers > 1 {
			total = max(total, users)
		}
	}
	return total
}

func (p *workerPool) teamTotal(team string) (users float64, workers int) {
	for _, load := range p.loads {
		if load.team == team {
			users += load.users
			workers++
		}
	}
	return users, workers
}

// sortLevels puts levels in the order of time.
func sortLevels(levels []level) {
	slices.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(a.at, b.at) })
}

// addUpWorkers gives each of the sorted levels the users of all workers.
// A worker runs from its first level to its last.
func addUpWorkers(levels []level) {
	isOther := func(l level) bool { return l.worker != levels[0].worker }
	if !slices.ContainsFunc(levels, isOther) {
		return
	}

	lastSeen := map[worker]int64{}
	for _, l := range levels {
		lastSeen[l.worker] = l.at
	}

	var pool workerPool
	for i, l := range levels {
		levels[i].users = pool.total(l, lastSeen[l.worker])
	}

	// Of the levels at one instant, only the last has heard from every worker.
	for i := len(levels) - 2; i >= 0; i-- {
		if levels[i].at == levels[i+1].at {
			levels[i].users = levels[i+1].users
		}
	}
}
