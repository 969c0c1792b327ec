package group

import (
	"fmt"
	"testing"

	"bx/pkg/record"
)

// withColumn returns a plain record for each value of a column, beside a time that is measured.
func withColumn(name string, values ...float64) []string {
	var runs []string
	for i, x := range values {
		runs = append(runs, fmt.Sprintf(`"inferred":true,"metrics":{%q:%g,"time":%d.5}`, name, x, i))
	}
	return runs
}

func TestNumberThatLooksLikeASettingIsFlagged(t *testing.T) {
	runs := withColumn("threads", 1, 8)
	wantFlags(t, onlyGroup(t, Options{}, runs...), record.Flag{
		Type:  record.FlagMixed,
		Basis: record.BasisNumericSetting,
		Fix:   "bx-group --also threads",
		Message: "threads looks like a setting, but being numeric is graded as a metric; " +
			"group by it with `bx-group --also threads`",
	})

	followed := groupsOf(t, Options{Also: []string{"threads"}}, runs...)
	wantOutlines(t, followed, `threads=1 {"time":[0.5]}`, `threads=8 {"time":[1.5]}`)
}

func TestSettingsAreToldFromMeasurements(t *testing.T) {
	tests := []struct {
		name      string
		runs      []string
		isSetting bool
	}{
		{name: "repeated levels", runs: withColumn("q", 1, 4, 1, 4), isSetting: true},
		{name: "a level that does not repeat", runs: withColumn("q", 1, 4, 1)},
		{name: "unequal shares", runs: withColumn("q", 1, 1, 1, 1, 1, 4, 4)},
		{name: "levels close together", runs: withColumn("q", 10, 11, 10, 11)},
		{name: "a metric's name", runs: withColumn("errors", 1, 4, 1, 4)},
		{name: "a setting's name, but constant", runs: withColumn("threads", 4, 4)},
		{name: "a setting's name, but many digits", runs: withColumn("rate", 1.001, 2.002, 3.003, 4.004, 5.001)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			group := onlyGroup(t, Options{}, test.runs...)
			wantEqual(t, "flagged", len(group.Flags) > 0, test.isSetting)
		})
	}
}

func TestTextThatDiffersInEveryRunIsFlagged(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"inferred":true,"config":{"name":"a","note":"x"},"metrics":{"t":1}`,
		`"inferred":true,"config":{"name":"a","note":"y"},"metrics":{"t":2}`,
	)
	wantFlags(t, groups[1], record.Flag{
		Type:    record.FlagSplit,
		Fix:     "bx-group --ignore note",
		Message: "note leaves every configuration with one run; if it is no setting, use `bx-group --ignore note`",
	})
}

func TestKeyWithTheMostLevelsIsBlamedForLoneRuns(t *testing.T) {
	var runs []string
	for _, day := range []string{"mon", "tue", "wed"} {
		for _, name := range []string{"a", "b"} {
			run := fmt.Sprintf(`"inferred":true,"config":{"day":%q,"name":%q},"metrics":{"t":1}`, day, name)
			runs = append(runs, run)
		}
	}
	groups := groupsOf(t, Options{}, runs...)
	wantEqual(t, "fixes", fixes(groups[0]), []string{"bx-group --ignore day"})
}

func TestChosenKeyIsNotAdvisedAgainst(t *testing.T) {
	runs := []string{
		`"inferred":true,"config":{"card":"red"},"metrics":{"t":1.5}`,
		`"inferred":true,"config":{"card":"blue"},"metrics":{"t":2.5}`,
	}
	wantFlags(t, groupsOf(t, Options{By: []string{"card"}}, runs...)[0])
	wantFlags(t, groupsOf(t, Options{Also: []string{"card"}}, runs...)[0])
}
