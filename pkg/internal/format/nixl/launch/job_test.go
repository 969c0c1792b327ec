package launch

import (
	"maps"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format/nixl/plan"
)

// onePhaseOf returns a plan that starts so many ranks at once.
func onePhaseOf(ranks int) plan.Plan {
	return plan.Plan{lists.Indexes(make([]int, ranks))}
}

func TestLayOutChoosesWhatTheUserLeftOpen(t *testing.T) {
	tests := []struct {
		name                   string
		job                    Job
		wantNodes, wantPerNode int
	}{
		{name: "neither", job: Job{Plan: onePhaseOf(10)}, wantNodes: 2, wantPerNode: 5},
		{name: "nodes", job: Job{Plan: onePhaseOf(10), Nodes: 4}, wantNodes: 4, wantPerNode: 3},
		{name: "slots", job: Job{Plan: onePhaseOf(10), PerNode: 4}, wantNodes: 3, wantPerNode: 4},
	}
	for _, test := range tests {
		job := test.job
		err := job.LayOut()
		if err != nil || job.Nodes != test.wantNodes || job.PerNode != test.wantPerNode {
			t.Errorf("given %s: %d nodes of %d, %v", test.name, job.Nodes, job.PerNode, err)
		}
	}
}

func TestPhasesShareTheTimeLimit(t *testing.T) {
	threePhases := plan.Plan{{0}, {0}, {0}}
	tests := []struct {
		job  Job
		want int
	}{
		{job: Job{Plan: threePhases}, want: 200},
		{job: Job{Plan: threePhases, TimeLimit: 1800}, want: 600},
		{job: Job{Plan: threePhases, TimeLimit: 2}, want: 1},
		{job: Job{Plan: threePhases, Unlimited: true}, want: 365 * 8 * 3600},
		{job: Job{Plan: threePhases, TimeLimit: 1800, PhaseTimeout: 7}, want: 7},
	}
	for _, test := range tests {
		job := test.job
		err := job.LayOut()
		if err != nil || job.PhaseTimeout != test.want {
			t.Errorf("a limit of %d gives %d, %v; want %d", job.TimeLimit, job.PhaseTimeout, err, test.want)
		}
	}
}

func TestThePlanIsCheckedAgainstTheBenchmarksArguments(t *testing.T) {
	job := Job{Plan: onePhaseOf(2), Args: []string{"--num-topk", "7", "--num-experts-per-rank=3"}}
	if err := job.LayOut(); err != nil {
		t.Fatal(err)
	}
	if len(job.Warnings) != 1 || !strings.Contains(job.Warnings[0], "top-k is 7, but there are only 6 experts") {
		t.Errorf("the warnings are %q", job.Warnings)
	}
}

func TestAPlanThatCannotRunIsNotLaidOut(t *testing.T) {
	job := Job{Plan: plan.Plan{{1}}}
	if err := job.LayOut(); err == nil {
		t.Errorf("got the waves %v", job.Waves)
	}
}

func TestLayoutAsJSON(t *testing.T) {
	job := Job{Plan: onePhaseOf(4)}
	if err := job.LayOut(); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := job.WriteLayout(&got); err != nil {
		t.Fatal(err)
	}

	want := `{"nodes":1,"processes_per_node":4,` +
		`"waves":[{"phase":0,"launches":[{"node":0,"processes":4,"tcp_server":false,"append":false}]}],` +
		`"phase_timeout_s":600,"warnings":[]}` + "\n"
	if got.String() != want {
		t.Errorf("got %swant %s", &got, want)
	}
}

func TestArgumentsBecomeSettings(t *testing.T) {
	job := Job{Args: []string{"stray", "--kineto", "--num-tokens", "64", "stray", "--hidden=7168"}}
	want := map[string]string{"kineto": "true", "num_tokens": "64", "hidden": "7168"}
	if got := job.settings(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
