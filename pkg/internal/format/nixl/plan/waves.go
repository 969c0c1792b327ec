package plan

import "fmt"

// A Wave is the launches that start the ranks which join in one phase.
type Wave struct {
	Phase    int      `json:"phase"`
	Launches []Launch `json:"launches"`
}

// A Launch is one command on one node.
type Launch struct {
	Node      int `json:"node"`
	Processes int `json:"processes"`
	// TCPServer says that it connects to the first launch's servers. Append says that its phase is not the first.
	TCPServer bool `json:"tcp_server"`
	Append    bool `json:"append"`
}

const gpusPerNode = 8

// Waves places the joiners of each phase on the first free slots. A slot is never given back.
func (p Plan) Waves(nodes, perNode int) (waves []Wave, warnings []string, err error) {
	switch workers := p.Workers(); {
	case nodes == 1 && workers != perNode:
		return nil, nil, fmt.Errorf("on one node --processes-per-node must be %d, the number of workers that the plan starts, not %d", workers, perNode)
	case workers > nodes*perNode:
		return nil, nil, fmt.Errorf("the plan starts %d workers, but %d nodes have %d slots; a slot is not reused after a kill or removal", workers, nodes, nodes*perNode)
	case workers <= (nodes-1)*perNode:
		warnings = append(warnings, fmt.Sprintf("the plan needs only %d of the %d nodes", (workers+perNode-1)/perNode, nodes))
	}
	nodeOf, slot := map[int]int{}, 0
	for phase := range p {
		wave := Wave{Phase: phase}
		for _, rank := range p.Joiners(phase) {
			node := slot / perNode
			if n := len(wave.Launches); n == 0 || wave.Launches[n-1].Node != node {
				wave.Launches = append(wave.Launches, Launch{Node: node, TCPServer: slot > 0, Append: phase > 0})
			}
			wave.Launches[len(wave.Launches)-1].Processes++
			nodeOf[rank] = node
			slot++
		}
		if len(wave.Launches) > 0 {
			waves = append(waves, wave)
		}
		live, most := map[int]int{}, 0
		for _, rank := range p.Active(phase) {
			live[nodeOf[rank]]++
			most = max(most, live[nodeOf[rank]])
		}
		if live[0] == 0 {
			warnings = append(warnings, fmt.Sprintf("phase %d: node 0, which hosts the servers, has no live rank", phase))
		}
		if most > gpusPerNode {
			warnings = append(warnings, fmt.Sprintf("phase %d: a node has %d live workers, so some share one of its %d GPUs", phase, most, gpusPerNode))
		}
	}
	return waves, warnings, nil
}
