package group

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// A plain record may have text, such as "OOM" or ">60", in a field where the others have a number. That makes it
// a stray, with a configuration of its own. The runs that are left would then look complete, and too good.

// flagStrays flags the groups of plain records from which such runs have strayed.
func flagStrays(groups []*record.Group) {
	isMetric := map[string]bool{}
	for _, group := range groups {
		for _, metric := range group.Values {
			isMetric[metric.Key] = true
		}
	}
	isStrayField := func(field record.Entry[record.Value]) bool { return isMetric[field.Key] }
	hasStrayed := func(group *record.Group) bool { return slices.ContainsFunc(group.Config, isStrayField) }
	if !slices.ContainsFunc(groups, hasStrayed) {
		return
	}

	strayFieldsOf := func(group *record.Group) record.Fields { return lists.Filter(group.Config, isStrayField) }
	homeOf := func(group *record.Group) string {
		return settings.Key(slices.DeleteFunc(slices.Clone(group.Config), isStrayField))
	}
	for _, alike := range lists.Partition(groups, homeOf) {
		strays := lists.Filter(alike, hasStrayed)
		if len(strays) == 0 || len(alike) == 1 {
			continue
		}

		for _, key := range settings.Keys(lists.Map(strays, strayFieldsOf)) {
			flagStraysIn(alike, key)
		}
	}
}

// flagStraysIn takes groups that differ only in such fields, and flags those that have a number in one.
// A number that never varies is a setting, as a rate of 10 is beside one of "inf".
func flagStraysIn(alike []*record.Group, key string) {
	var texts []record.Value
	strayRuns := 0
	for _, group := range alike {
		if text := group.Config.Get(key); !text.Absent() {
			texts = append(texts, text)
			strayRuns += group.N
		}
	}
	hasFailed := slices.ContainsFunc(texts, func(text record.Value) bool { return plain.SpeaksOfFailure(text.String()) })

	finding := fmt.Sprintf("these figures leave out %s with text in place of a number in %s",
		phrase.Count(strayRuns, "run"), describeValues(key, settings.Distinct(texts)))
	fix := alsoCommand([]string{key})
	advice := fmt.Sprintf("%s; if that field is a setting, group by it with `%s`", finding, fix)

	for _, group := range alike {
		numbers := group.Values.Get(key)
		flag := record.Flag{Type: record.FlagMixed, Basis: record.BasisNumericSetting, Message: advice, Fix: fix}
		switch {
		case numbers != nil && hasFailed:
			flag = record.Flag{Type: record.FlagIncomplete, Message: finding}
		case !varies(numbers):
			continue
		case unit.Better(key, group.Units.Get(key)) != "":
			flag.Type = record.FlagIncomplete
		}
		group.Flags = append(group.Flags, flag)
	}
}
