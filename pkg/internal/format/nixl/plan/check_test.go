package plan

import (
	"strings"
	"testing"
)

// anyRanks are settings that suit every plan.
var anyRanks = Experts{PerRank: 8, TopK: 8}

func TestPlansThatCannotRun(t *testing.T) {
	tests := []struct {
		plan Plan
		want string
	}{
		{plan: Plan{{0, 1}, {0, 1, -1}}, want: "phase 1: rank 1 is both active and killed"},
		{plan: Plan{{0, 1}, {0, 1, -5}}, want: "phase 1: rank 5 is killed, but was not active before"},
		{plan: Plan{{0, 1}, {-1}}, want: "phase 1: no rank is active"},
		{plan: Plan{{0, 2}}, want: "phase 0: ranks [0 2] join, but the rank server would hand out [0 1]"},
		{
			plan: Plan{{0, 1, 2}, {0, -1, 2}, {0, 2, 3}},
			want: "phase 2: ranks [3] join, but the rank server would hand out [1]",
		},
		{
			plan: Plan{{1}, {1, -2}},
			want: "phase 0: ranks [1] join, but the rank server would hand out [0]; " +
				"phase 1: rank 2 is killed, but was not active before",
		},
	}
	for _, test := range tests {
		_, err := test.plan.Check(anyRanks)
		if err == nil || err.Error() != "the plan cannot run: "+test.want {
			t.Errorf("%v gives %v, want %q", test.plan, err, test.want)
		}
	}
}

func TestPlansThatMayNotRun(t *testing.T) {
	tests := []struct {
		plan    Plan
		experts Experts
		want    string
	}{
		{plan: Plan{{0, 1, 1}}, experts: anyRanks, want: "phase 0: a rank is listed twice"},
		{plan: Plan{{0, 1}, {0, -1}}, experts: anyRanks, want: "phase 1: rank 1 is the highest"},
		{plan: Plan{{0, 1}, {0, 2}}, experts: anyRanks, want: "phase 1: ranks join while others are removed"},
		{plan: Plan{{0, 1, 2}}, experts: DefaultExperts(), want: "phase 0: top-k is 8, but there are only 6 experts"},
	}
	for _, test := range tests {
		warnings, err := test.plan.Check(test.experts)
		if err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], test.want) {
			t.Errorf("%v gives %q, %v; want %q", test.plan, warnings, err, test.want)
		}
	}
}

func TestAKilledRankIsHandedOutBeforeNewOnes(t *testing.T) {
	p := Plan{{0, 1, 2, 3}, {0, -1, 2, 3}, {0, 1, 2, 3, 4}}
	warnings, err := p.Check(DefaultExperts())
	if err != nil || len(warnings) > 0 {
		t.Errorf("got %q, %v", warnings, err)
	}
}
