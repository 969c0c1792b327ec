package settings

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// config makes a configuration of text such as "model=small threads=4".
func config(text string) record.Fields {
	var fields record.Fields
	for _, pair := range strings.Fields(text) {
		key, value, _ := strings.Cut(pair, "=")
		fields = append(fields, setting{Key: key, Value: record.Infer(value)})
	}
	return fields
}

func TestKeyIsEqualOnlyForTheSameSettings(t *testing.T) {
	tests := []struct {
		a, b    string
		without []string
		same    bool
	}{
		{a: "x=1 y=2", b: "y=2 x=1", same: true},
		{a: "x=1 y=2", b: "x=1 y=3", without: []string{"y"}, same: true},
		{a: "x=1 y=2", b: "x=1 y=3"},
		{a: "x=1.10", b: "x=1.1"},
		{a: "ab=c", b: "a=bc"},
	}
	for _, test := range tests {
		same := Key(config(test.a), test.without...) == Key(config(test.b), test.without...)
		if same != test.same {
			t.Errorf("%q and %q without %v: same is %v", test.a, test.b, test.without, same)
		}
	}
}

func TestConfigurationsSortNaturally(t *testing.T) {
	configs := lists.Map([]string{"n=10", "n=2 x=1", "m=99", "n=2"}, config)
	slices.SortFunc(configs, Compare)

	got := lists.Map(configs, Describe)
	if !slices.Equal(got, []string{"m=99", "n=2", "n=2, x=1", "n=10"}) {
		t.Errorf("got %q", got)
	}
}

func TestDistinctPutsTheAbsentValueLast(t *testing.T) {
	values := lists.Map([]string{"", "10", "2", "", "10"}, record.Infer)

	got := lists.Map(Distinct(values), record.Value.String)
	if !slices.Equal(got, []string{"2", "10", ""}) {
		t.Errorf("got %q", got)
	}
}

func TestDistinctLeavesItsArgumentAlone(t *testing.T) {
	texts := []string{"b", "a", "b"}
	values := lists.Map(texts, record.Text)
	Distinct(values)

	if !slices.Equal(lists.Map(values, record.Value.String), texts) {
		t.Errorf("the values became %v", values)
	}
}

func TestAxisLastMovesOnlyTheAxis(t *testing.T) {
	wants := map[string]string{"a": "b=2, c=3, a=1", "c": "a=1, b=2, c=3", "other": "a=1, b=2, c=3"}
	for axis, want := range wants {
		got := Describe(AxisLast(config("a=1 b=2 c=3"), axis))
		if got != want {
			t.Errorf("axis %s: got %q, want %q", axis, got, want)
		}
	}
}

func TestLabelNamesConfigurationsByWhatDiffers(t *testing.T) {
	tests := []struct {
		name    string
		configs []string
		roles   record.Roles
		want    []string
	}{
		{name: "no settings", configs: []string{""}, want: []string{"all runs"}},
		{name: "a lone configuration", configs: []string{"os=linux n=1"}, want: []string{"os=linux"}},
		{
			name:    "the only key is left out before a word",
			configs: []string{"n=1 mode=fast", "n=1 mode=true", "n=1 mode=-O2", "n=1"},
			want:    []string{"fast", "mode=true", "mode=-O2", "no mode"},
		},
		{
			name:    "a name needs no key unless it is a number",
			configs: []string{"model=7b os=linux", "model=7 os=mac"},
			want:    []string{"7b, os=linux", "model=7, os=mac"},
		},
		{
			name:    "a key with the role of a case needs no key",
			configs: []string{"variant=old n=1", "variant=new n=2"},
			roles:   record.Roles{{Key: "variant", Value: record.RoleCase}},
			want:    []string{"old, n=1", "new, n=2"},
		},
		{
			name:    "a path loses the common folder",
			configs: []string{"out=/data/a/x n=1", "out=/data/b/x n=2"},
			roles:   record.Roles{{Key: "out", Value: record.RolePath}},
			want:    []string{"a/x, n=1", "b/x, n=2"},
		},
		{
			name:    "the names case and sweep mean nothing without a role",
			configs: []string{"case=old sweep=/data/a", "case=new sweep=/data/b"},
			want:    []string{"case=old, sweep=/data/a", "case=new, sweep=/data/b"},
		},
		{name: "dir is always a path", configs: []string{"dir=all.zip!a", "dir=all.zip!b"}, want: []string{"a", "b"}},
		{
			name:    "many keys shrink to those that differ within a family",
			configs: []string{"name=sort a=1 b=1", "name=sort a=1 b=2", "name=hash c=1 d=1", ""},
			want:    []string{"sort, b=1", "sort, b=2", "hash", "no name"},
		},
		{
			name:    "names that collide across families grow",
			configs: []string{"name=sort a=1 b=1", "name=sort c=1 d=1", "name=hash"},
			want:    []string{"sort, a=1", "sort", "hash"},
		},
	}
	for _, test := range tests {
		got := Label(lists.Map(test.configs, config), test.roles).Names
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestLabelPartsTheSharedSettingsFromTheOthers(t *testing.T) {
	labels := Label([]record.Fields{config("os=linux n=1"), config("os=linux n=2")}, nil)

	if Describe(labels.Shared) != "os=linux" || !slices.Equal(labels.Keys, []string{"n"}) {
		t.Errorf("shared %v, differing %q", labels.Shared, labels.Keys)
	}
	if Describe(labels.Short[1]) != "n=2" {
		t.Errorf("short %v", labels.Short[1])
	}
}

func TestPhraseDoesNotSayTheKeyTwice(t *testing.T) {
	for _, value := range []string{"1.26", "go 1.26"} {
		got := Phrase(setting{Key: "go", Value: record.Text(value)})
		if got != "go 1.26" {
			t.Errorf("%q gives %q", value, got)
		}
	}
}

func TestCommonFolderEndsAtASeparator(t *testing.T) {
	wants := map[string]string{
		"":                          "",
		"a.json b.json":             "",
		"out/a.json":                "out/",
		"out/run1/a out/run2/a":     "out/",
		"out/x.zip!a1 out/x.zip!a2": "out/x.zip!",
	}
	for paths, want := range wants {
		got := CommonFolder(strings.Fields(paths))
		if got != want {
			t.Errorf("%q: got %q, want %q", paths, got, want)
		}
	}
}

func TestARunBelongsToAConfigurationOfSomeOfItsKeysAndMeta(t *testing.T) {
	onA := &record.Run{Config: config("n=1 seed=7"), Meta: config("host=a")}
	onB := &record.Run{Config: config("n=1 seed=8"), Meta: config("host=b")}
	runs := []*record.Run{onA, onB}

	if !slices.Equal(NewIndex(runs).Of(config("n=1")), runs) {
		t.Error("both runs have n=1")
	}
	if !slices.Equal(Uncovered(runs, []record.Fields{config("host=a n=1")}), []*record.Run{onB}) {
		t.Error("only the run on b is uncovered")
	}
}

func TestRolesAreMergedAndLookedUp(t *testing.T) {
	declared := []record.Roles{{{Key: "gpu", Value: record.RolePeer}}, {{Key: "host", Value: record.RolePlacement}}}
	roles := MergeRoles(declared, func(roles record.Roles) record.Roles { return roles })

	if KeyWithRole(roles, record.RolePlacement) != "host" || KeyWithRole(roles, record.RoleCase) != "" {
		t.Errorf("merged roles are %v", roles)
	}
	if !slices.Equal(RolesOf(config("gpu=0 n=1"), roles), declared[0]) {
		t.Error("the configuration has only gpu")
	}
	if Describe(WithoutRole(config("gpu=0 host=a"), roles, record.RolePlacement)) != "gpu=0" {
		t.Error("host is a placement")
	}
}
