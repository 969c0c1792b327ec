package plan

import "fmt"

// GPUsPerNode is the number of GPUs that a node is taken to have.
const GPUsPerNode = 8

// A Wave is the launches that start the ranks which join in one phase.
type Wave struct {
	Phase    int      `json:"phase"`
	Launches []Launch `json:"launches"`
}

// A Launch is one command on one node.
type Launch struct {
	Node      int `json:"node"`
	Processes int `json:"processes"`
	// TCPServer says that the launch connects to the servers, which the very first launch hosts.
	TCPServer bool `json:"tcp_server"`
	// Append says that the launch adds to its node's log, as those after the first phase do.
	Append bool `json:"append"`
}

// StartsAfter says in words what a launch of the wave waits for.
func (w Wave) StartsAfter(launch Launch) string {
	switch {
	case !launch.TCPServer:
		return "–"
	case w.Phase == 0:
		return "the store is up"
	}
	return fmt.Sprintf("phase %d ends", w.Phase-1)
}

// Role says in words what the launch is to the others.
func (l Launch) Role() string {
	if l.TCPServer {
		return "connects to node 0"
	}
	return "hosts the servers"
}

// Waves places the joiners of each phase on the first free slots, of which each
// node has perNode. A slot is never used again, even after its rank has left.
func (p Plan) Waves(nodes, perNode int) (waves []Wave, warnings []string, err error) {
	if err := p.checkRoom(nodes, perNode); err != nil {
		return nil, nil, err
	}
	if needed := p.NodesNeeded(perNode); needed < nodes {
		warnings = append(warnings, fmt.Sprintf("the plan needs only %d of the %d nodes", needed, nodes))
	}

	places := placement{perNode: perNode, nodeOf: map[int]int{}}
	for phase := range p {
		wave := places.add(phase, p.Joiners(phase))
		if len(wave.Launches) > 0 {
			waves = append(waves, wave)
		}
		warnings = append(warnings, places.warnings(phase, p.Active(phase))...)
	}
	return waves, warnings, nil
}

func (p Plan) checkRoom(nodes, perNode int) error {
	workers := p.Workers()
	slots := nodes * perNode
	switch {
	case nodes == 1 && workers != perNode:
		return fmt.Errorf("on one node --processes-per-node must be %d, "+
			"the number of workers that the plan starts, not %d", workers, perNode)
	case workers > slots:
		return fmt.Errorf("the plan starts %d workers, but %d nodes have %d slots; "+
			"a slot is not reused after a kill or removal", workers, nodes, slots)
	}
	return nil
}

// A placement is where the ranks have been put so far.
type placement struct {
	perNode   int
	slotsUsed int
	nodeOf    map[int]int
}

// add gives each joiner the next slot, and returns one launch for each node that gets any.
func (p *placement) add(phase int, joiners []int) Wave {
	var launches []Launch
	for _, rank := range joiners {
		node := p.slotsUsed / p.perNode
		if len(launches) == 0 || launches[len(launches)-1].Node != node {
			launches = append(launches, Launch{Node: node, TCPServer: p.slotsUsed > 0, Append: phase > 0})
		}
		launches[len(launches)-1].Processes++

		p.nodeOf[rank] = node
		p.slotsUsed++
	}
	return Wave{Phase: phase, Launches: launches}
}

// warnings says what is doubtful about where a phase's active ranks are.
func (p *placement) warnings(phase int, active []int) []string {
	liveOn := map[int]int{}
	mostLive := 0
	for _, rank := range active {
		node := p.nodeOf[rank]
		liveOn[node]++
		mostLive = max(mostLive, liveOn[node])
	}

	var warnings []string
	if liveOn[0] == 0 {
		warnings = append(warnings, inPhase(phase, "node 0, which hosts the servers, has no live rank"))
	}
	if mostLive > GPUsPerNode {
		warning := inPhase(phase, "a node has %d live workers, so some share one of its %d GPUs", mostLive, GPUsPerNode)
		warnings = append(warnings, warning)
	}
	return warnings
}
