package group

import (
	"fmt"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// withValues returns one run for each value of a meta key that has a role. The values are JSON.
func withValues(key, role string, values ...string) []string {
	var runs []string
	for i, value := range values {
		runs = append(runs, fmt.Sprintf(
			`"format":"f","run":"r%d","source":"%d.json","meta":{%q:%s},"roles":{%q:%q},"metrics":{"t":%d}`,
			i, i, key, value, key, role, i+1))
	}
	return runs
}

// sizes gives each group's settings and its number of runs, as in "tp=2: 3".
func sizes(groups []*record.Group) []string {
	return lists.Map(groups, func(g *record.Group) string {
		return fmt.Sprintf("%s: %d", settings.Describe(g.Config), g.N)
	})
}

func TestNamedKeyHasTheValuesThatInferenceGives(t *testing.T) {
	tests := []struct {
		key   string
		metas []string
		want  []string
	}{
		{
			key:   "tag",
			metas: []string{`"tag":"fast_run1"`, `"tag":"fast_run2"`, `"tag":"safe_run1"`},
			want:  []string{"tag=fast: 2", "tag=safe: 1"},
		},
		{key: "tag", metas: []string{`"tag":"run1"`, `"tag":"run2"`}, want: []string{"tag=run1: 1", "tag=run2: 1"}},
		{
			key:   "tokens",
			metas: []string{`"tokens":1019.2`, `"tokens":1024.6`, `"tokens":4101.5`},
			want:  []string{"tokens=1024: 2", "tokens=4096: 1"},
		},
		{
			key:   "tokens",
			metas: []string{`"tokens":500`, `"tokens":600`},
			want:  []string{"tokens=500: 1", "tokens=600: 1"},
		},
	}
	for _, test := range tests {
		for _, options := range []Options{{Also: []string{test.key}}, {By: []string{test.key}}} {
			runs := withSettings(test.metas...)
			groups := groupsOf(t, options, runs...)
			wantEqual(t, "from runs", sizes(groups), test.want)
			wantFlags(t, groups[0])

			shards := append(groupsOf(t, options, runs[:1]...), groupsOf(t, options, runs[1:]...)...)
			merged := grouperOfSaved(Options{}, shards)
			if groups := finished(t, merged); merged.Regrouped() {
				wantEqual(t, "from shards", sizes(groups), test.want)
			} else {
				wantEqual(t, "shards", sizes(shards), test.want)
			}
		}
	}
}

func TestValuesShowWhetherAKeyIsASetting(t *testing.T) {
	tests := []struct {
		name    string
		runs    []string
		want    []string
		isMixed bool
	}{
		{
			name: "round unknown numbers",
			runs: withValues("x", record.RoleLabel, "0.85", "0.95"),
			want: []string{"x=0.85: 1", "x=0.95: 1"},
		},
		{
			name: "shared unknown numbers",
			runs: withValues("x", record.RoleLabel, "0.87", "0.93", "0.87", "0.93"),
			want: []string{"x=0.87: 2", "x=0.93: 2"},
		},
		{
			name: "results",
			runs: withValues("x", record.RoleLabel, "0.71", "0.7", "0.73"),
			want: []string{"all runs: 3"},
		},
		{
			name: "close results",
			runs: withValues("x", record.RoleLabel, "11.2", "11.2", "11.4"),
			want: []string{"all runs: 3"},
		},
		{name: "rare events", runs: withValues("x", record.RoleLabel, "0", "0", "1"), want: []string{"all runs: 3"}},
		{
			name:    "unclear numbers",
			runs:    withValues("x", record.RoleLabel, "3", "3", "7"),
			want:    []string{"all runs: 3"},
			isMixed: true,
		},
		{
			name: "seeds",
			runs: withValues("model.random_state", record.RoleSetting, "1", "42", "42"),
			want: []string{"all runs: 3"},
		},
		{
			name: "ports in a command",
			runs: withValues("x", record.RoleSetting, `"tp=2 port=1"`, `"tp=2 port=2"`, `"tp=4 port=1"`),
			want: []string{"x=tp=2: 2", "x=tp=4: 1"},
		},
		{
			name: "exact lengths",
			runs: withValues("x", record.RoleLength, "1000", "1000", "1200", "1200", "1430", "1430", "2047", "2047"),
			want: []string{"x=1000: 2", "x=1200: 2", "x=1430: 2", "x=2048: 2"},
		},
		{
			name: "lengths with a gap",
			runs: withValues("x", record.RoleLength, "1000.5", "1200.5", "4096"),
			want: []string{"x=1000: 2", "x=4096: 1"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			groups := groupsOf(t, Options{}, test.runs...)
			wantEqual(t, "groups", sizes(groups), test.want)
			wantEqual(t, "mixed", groups[0].Varies != nil, test.isMixed)
		})
	}
}
