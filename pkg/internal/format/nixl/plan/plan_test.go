package plan

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/input/source"
)

func onDisk(name string) *source.File {
	return source.OnDisk(name, source.DefaultLimits())
}

func TestRanksOfEachPhase(t *testing.T) {
	p := Plan{{2, 0, 1, 1}, {0, -1, 2}, {0, 1, 2, 3}}

	tests := []struct {
		name      string
		got, want []int
	}{
		{name: "active at first", got: p.Active(0), want: []int{0, 1, 2}},
		{name: "active during the kill", got: p.Active(1), want: []int{0, 2}},
		{name: "killed", got: p.Killed(1), want: []int{1}},
		{name: "joining during the kill", got: p.Joiners(1), want: nil},
		{name: "joining after it", got: p.Joiners(2), want: []int{1, 3}},
		{name: "workers and kills", got: []int{p.Workers(), p.KillCount()}, want: []int{5, 1}},
		{name: "nodes of 2, and slots on 2 nodes", got: []int{p.NodesNeeded(2), p.SlotsNeeded(2)}, want: []int{3, 3}},
	}
	for _, test := range tests {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, test.got, test.want)
		}
	}
}

func TestAKillBelongsToOnePhaseAndRank(t *testing.T) {
	p := Plan{{0, 1, 2}, {0, -1, 2}}
	for phase := -1; phase <= 2; phase++ {
		for rank := range 3 {
			want := phase == 1 && rank == 1
			if p.Kills(phase, rank) != want {
				t.Errorf("Kills(%d, %d) is not %v", phase, rank, want)
			}
		}
	}
}

func TestLoadTakesTextOrAFile(t *testing.T) {
	const text = " [[0, 1], [0, -1]]\n"
	path := fixture.Write(t, filepath.Join(t.TempDir(), "plan.json"), text)

	for _, operand := range []string{text, path} {
		got, err := Load(operand, onDisk)
		if err != nil || !reflect.DeepEqual(got, Plan{{0, 1}, {0, -1}}) {
			t.Errorf("%q gives %v, %v", operand, got, err)
		}
	}
}

func TestLoadSaysWhatIsWrongAndWhere(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "cut.json", "[[0],\n[0,")

	wants := map[string]string{
		"[]":            "the plan: a plan is a list of one phase or more",
		`{"a": [0]}`:    "the plan: a plan is a list of one phase or more",
		"[[0], []]":     "the plan: phase 1 of the plan is not a list of one rank or more",
		"[[0, 1.5]]":    "the plan: phase 0 of the plan has 1.5, which is not a rank",
		"[[999999999]]": "the plan: phase 0 of the plan has 999999999, which is not a rank",
		"cut.json":      "cut.json:2: ",
		"missing.json":  "missing.json: ",
	}
	for operand, want := range wants {
		_, err := Load(operand, onDisk)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", operand, err, want)
		}
	}
}
