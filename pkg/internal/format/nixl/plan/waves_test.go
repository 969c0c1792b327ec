package plan

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestJoinersFillTheNodesInOrder(t *testing.T) {
	// Rank 1 comes back in the last phase, on a new slot.
	p := Plan{{0, 1, 2}, {0, -1, 2}, {0, 1, 2, 3}}
	waves, warnings, err := p.Waves(3, 2)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("got %q, %v", warnings, err)
	}

	want := []Wave{
		{Phase: 0, Launches: []Launch{
			{Node: 0, Processes: 2},
			{Node: 1, Processes: 1, TCPServer: true},
		}},
		{Phase: 2, Launches: []Launch{
			{Node: 1, Processes: 1, TCPServer: true, Append: true},
			{Node: 2, Processes: 1, TCPServer: true, Append: true},
		}},
	}
	if !reflect.DeepEqual(waves, want) {
		t.Errorf("got %+v, want %+v", waves, want)
	}
}

func TestLaunchesInWords(t *testing.T) {
	waves, _, err := Plan{{0, 1}, {0, 1, 2}}.Waves(3, 1)
	if err != nil {
		t.Fatal(err)
	}

	var got []string
	for _, wave := range waves {
		for _, launch := range wave.Launches {
			got = append(got, wave.StartsAfter(launch)+", "+launch.Role())
		}
	}
	want := []string{"–, hosts the servers", "the store is up, connects to node 0", "phase 0 ends, connects to node 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWorkersMustFitTheSlots(t *testing.T) {
	p := Plan{{0, 1, 2}}

	_, _, err := p.Waves(1, 4)
	if err == nil || !strings.Contains(err.Error(), "--processes-per-node must be 3") {
		t.Errorf("one node with 4 slots gives %v", err)
	}
	_, _, err = p.Waves(2, 1)
	if err == nil || !strings.Contains(err.Error(), "starts 3 workers, but 2 nodes have 2 slots") {
		t.Errorf("two nodes with 1 slot give %v", err)
	}
}

func TestDoubtfulPlacementsGetAWarning(t *testing.T) {
	tests := []struct {
		plan           Plan
		nodes, perNode int
		want           string
	}{
		{plan: Plan{{0, 1, 2, 3}}, nodes: 3, perNode: 2, want: "the plan needs only 2 of the 3 nodes"},
		{plan: Plan{{0, 1}, {1}}, nodes: 2, perNode: 1, want: "phase 1: node 0, which hosts the servers, has no live"},
		{plan: Plan{{0, 1, 2, 3, 4, 5, 6, 7, 8}}, nodes: 1, perNode: 9, want: "phase 0: a node has 9 live workers"},
	}
	for _, test := range tests {
		_, warnings, err := test.plan.Waves(test.nodes, test.perNode)
		if err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], test.want) {
			t.Errorf("%v gives %q, %v; want %q", test.plan, warnings, err, test.want)
		}
	}
}
