package group

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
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
	metrics := settings.NewKeySet(slices.Collect(maps.Keys(isMetric)))

	strayFieldsOf := func(group *record.Group) record.Fields { return settings.Only(group.Config, metrics) }
	hasStrayed := func(group *record.Group) bool { return len(strayFieldsOf(group)) > 0 }
	if !slices.ContainsFunc(groups, hasStrayed) {
		return
	}

	homeOf := func(group *record.Group) string { return settings.Key(settings.Without(group.Config, metrics)) }
	for _, alike := range lists.Partition(groups, homeOf) {
		for _, key := range settings.Keys(lists.Map(alike, strayFieldsOf)) {
			flagStraysIn(alike, key)
			flagUnmeasured(alike, key)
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
		case plain.IsNamedAsMeasurement(key):
			flag.Type = record.FlagIncomplete
		}
		group.Flags = append(group.Flags, flag)
	}
}

// flagUnmeasured flags the strays themselves if no run like them has a number, as the text would pass for a setting.
func flagUnmeasured(alike []*record.Group, key string) {
	hasNumbers := func(group *record.Group) bool { return group.Values.Get(key) != nil }
	if slices.ContainsFunc(alike, hasNumbers) || !plain.IsNamedAsMeasurement(key) {
		return
	}

	for _, group := range alike {
		// A single word, such as "inf" or "auto", may well be a setting.
		text := group.Config.Get(key)
		isWord := !strings.ContainsFunc(text.String(), func(r rune) bool { return !unicode.IsLetter(r) })
		if isWord && !plain.SpeaksOfFailure(text.String()) {
			continue
		}

		message := "these runs have text in place of a number in " + describeValues(key, []record.Value{text})
		group.Flags = append(group.Flags, record.Flag{Type: record.FlagIncomplete, Message: message})
	}
}
