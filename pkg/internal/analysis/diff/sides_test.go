package diff

import (
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// outline names the key and then the sides, the base first.
func outline(sides Sides) string {
	text := sides.By + ": " + sides.Base.Name.String()
	for _, other := range sides.Cases {
		text += ", " + other.Name.String()
	}
	return text
}

func statsOf(configs ...string) []*record.Stat {
	return lists.Map(configs, func(config string) *record.Stat { return statOf(config, "time", 1) })
}

func TestInputsKeepTheNamesThatTellThemApart(t *testing.T) {
	named := func(older, newer string) string {
		return outline(SidesOfInputs(Input{Name: older}, Input{Name: newer}))
	}

	wantEqual(t, "two files", named("a", "b"), "input: a, b")
	wantEqual(t, "a file and a pipe", named("a", ""), "input: a, new")
	wantEqual(t, "one file twice", named("a", "a"), "input: old, new")
}

func TestBaseIsTheNamedOrUsualOrFirstValue(t *testing.T) {
	tests := []struct {
		stats []*record.Stat
		base  string
		want  string
	}{
		{stats: statsOf("v=10", "v=9", "v=11"), want: "v: 9, 10, 11"},
		{stats: statsOf("v=10", "v=9", "v=11"), base: "10", want: "v: 10, 9, 11"},
		{stats: statsOf("v=new", "v=old"), want: "v: old, new"},
		{stats: statsOf("v=runs/fix", "v=runs/Main"), want: "v: runs/Main, runs/fix"},
	}
	for _, test := range tests {
		sides, err := SidesOfKey(test.stats, nil, "", test.base)
		wantEqual(t, "error", err, nil)
		wantEqual(t, "sides", outline(sides), test.want)
		wantEqual(t, "settings left", len(sides.Base.Stats[0].Config), 0)
	}
}

func TestUnclearSidesAreErrors(t *testing.T) {
	tests := []struct {
		stats     []*record.Stat
		key, base string
		want      string
	}{
		{stats: statsOf("v=1"), want: "name what to compare: two files"},
		{stats: statsOf("v=1 w=1", "v=2 w=2"), want: "the configurations differ in v and w"},
		{stats: statsOf("v=1"), key: "host", want: `unknown config key "host"`},
		{stats: statsOf("v=x", "v=y", ""), key: "v", base: "z", want: `unknown value of v "z"; known: x and y`},
	}
	for _, test := range tests {
		_, err := SidesOfKey(test.stats, nil, test.key, test.base)
		wantError(t, err, test.want)
	}
}

func TestValueWhoseRunsAllFailedIsAnEmptySide(t *testing.T) {
	crashed := &record.Run{Config: record.Fields{{Key: "v", Value: record.Text("new")}}}
	sides, err := SidesOfKey(statsOf("v=old"), []*record.Run{crashed, crashed}, "v", "")

	wantEqual(t, "error", err, nil)
	wantEqual(t, "cases", sides.Cases, []Side{{Name: record.Text("new"), Failed: sides.Cases[0].Failed}})
	wantEqual(t, "failed runs", len(sides.Cases[0].Failed), 2)
	wantEqual(t, "has only the base", sides.HasOnlyBase(), false)
}

func TestDiffHasTheRoleOfTheKeyThatPartsTheSides(t *testing.T) {
	roles := record.Roles{{Key: "v", Value: record.RoleCase}}
	stats := statsOf("v=old", "v=new")
	stats[1].Roles = roles
	sides, err := SidesOfKey(stats, nil, "v", "")
	wantEqual(t, "error", err, nil)

	result, err := Compare(sides, Defaults())
	wantEqual(t, "error", err, nil)
	wantEqual(t, "roles", result.Diffs[0].Roles, roles)
}

func TestLoneValueCannotPassAGate(t *testing.T) {
	sides, err := SidesOfKey(statsOf("v=old"), nil, "v", "")
	wantEqual(t, "error", err, nil)
	wantEqual(t, "has only the base", sides.HasOnlyBase(), true)

	result, err := Compare(sides, Options{Gate: true})
	wantEqual(t, "error", err, nil)
	wantEqual(t, "findings", result.Findings, Findings{
		Undecided: []string{"no v: time is missing: only in the base"},
	})
}
