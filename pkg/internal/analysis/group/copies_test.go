package group

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

func TestCopiedRunCountsOnce(t *testing.T) {
	group := onlyGroup(t, Options{},
		`"run":"x","source":"a","metrics":{"t":1}`,
		`"run":"x","source":"b","metrics":{"t":1}`,
		`"run":"y","source":"c","metrics":{"t":2}`,
	)

	wantEqual(t, "values", group.Values.Get("t"), record.Series{1, 2})
	wantFlags(t, group, record.Flag{
		Type:    record.FlagDuplicate,
		Source:  "b",
		Message: "b is a copy of a, and counts once",
	})
}

func TestFileGivenTwiceCountsOnce(t *testing.T) {
	const run = `"run":"x","source":"a","seq":1,"metrics":{"t":1}`
	group := onlyGroup(t, Options{Pool: true}, run, run, run)

	wantEqual(t, "n", group.N, 1)
	wantFlags(t, group, record.Flag{
		Type:    record.FlagDuplicate,
		Source:  "a",
		Message: "a was given more than once, and counts once",
	})
}

func TestEqualIterationsOfOneFileAreKept(t *testing.T) {
	const run = `"run":"x","source":"a","metrics":{"t":1}`
	group := onlyGroup(t, Options{Pool: true}, run, run)

	wantEqual(t, "n", group.N, 2)
	wantFlags(t, group)
}

// Two runs must agree in four digits beyond the first two.
func TestRunsThatAgreeBeyondChanceAreFlaggedAndKept(t *testing.T) {
	tests := []struct {
		results string
		flagged bool
	}{
		{results: `"metrics":{"t":1.23456}`, flagged: true},
		{results: `"metrics":{"t":1.2345}`, flagged: false},
		{results: `"metrics":{"t":1.234,"u":5.678}`, flagged: true},
		{results: `"metrics":{"bytes":123456789}`, flagged: false},
	}
	for _, test := range tests {
		t.Run(test.results, func(t *testing.T) {
			group := onlyGroup(t, Options{}, `"source":"a",`+test.results, `"source":"b",`+test.results)
			wantEqual(t, "n", group.N, 2)

			if !test.flagged {
				wantFlags(t, group)
				return
			}
			wantFlags(t, group, record.Flag{
				Type:    record.FlagDuplicate,
				Source:  "b",
				Message: "b agrees with a in every metric, beyond chance; both are kept, so remove one if it is a copy",
			})
		})
	}
}

// Each of these values has one digit beyond the first two, and two files must agree in four.
func TestFilesThatAgreeInAllTheirRunsAreFlagged(t *testing.T) {
	tests := []struct {
		a, b    string
		flagged bool
	}{
		{a: "10.1 10.7 10.3 10.4", b: "10.1 10.7 10.3 10.4", flagged: true},
		{a: "10.1 10.7 10.3 10.4", b: "10.1 10.7 10.4 10.3"},
		{a: "10.1 10.7 10.3", b: "10.1 10.7 10.3"},
		{a: "10.1 10.1 10.1 10.1 10.1", b: "10.1 10.1 10.1 10.1 10.1"},
	}
	for _, test := range tests {
		var runs []string
		for source, values := range map[string]string{"a": test.a, "b": test.b} {
			for i, x := range strings.Fields(values) {
				const run = `"run":"%s%d","source":%q,"seq":%d,"metrics":{"t":%s}`
				runs = append(runs, fmt.Sprintf(run, source, i, source, i+1, x))
			}
		}

		isOfCopy := func(flag record.Flag) bool { return flag.Type == record.FlagDuplicate && flag.Source == "b" }
		flagged := slices.ContainsFunc(onlyGroup(t, Options{NoInfer: true}, runs...).Flags, isOfCopy)
		wantEqual(t, test.a+" beside "+test.b, flagged, test.flagged)
	}
}

func TestEqualRecordsFromSeveralPipesAreSeveralRuns(t *testing.T) {
	const run = `"run":"x","source":"(stdin)","seq":1,"inferred":true,"metrics":{"t":100}`
	group := onlyGroup(t, Options{}, run, run, run)

	wantEqual(t, "n", group.N, 3)
	wantFlags(t, group)
}

func TestNameAndPositionDoNotRunTogether(t *testing.T) {
	group := onlyGroup(t, Options{},
		`"run":"x1","source":"a","seq":1,"metrics":{"t":1}`,
		`"run":"x","source":"b","seq":11,"metrics":{"t":1}`,
	)
	wantEqual(t, "n", group.N, 2)
}
