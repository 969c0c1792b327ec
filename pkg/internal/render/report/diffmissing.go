package report

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// addOneSided counts, by configuration, what could not be compared.
func (v *diffView) addOneSided(doc *document.Document) {
	if len(v.missing) == 0 {
		return
	}

	var items []document.Line
	for _, ofCase := range dataset.ByCase(v.missing) {
		compared := lists.Filter(v.compared, func(diff *record.Diff) bool { return diff.Case == ofCase[0].Case })
		if len(compared) > 0 || !v.severalCases {
			items = append(items, v.oneSidedItems(ofCase, compared)...)
		}
	}

	strangers := v.strangers()
	if len(strangers) > 0 {
		items = append(items, document.Say("%s %s no configuration in common with %s.",
			phrase.List(strangers, maxConcerns), phrase.Verb(len(strangers), "has", "have"), v.sides.of(v.all[0].Base)))
	}

	doc.Heading(2, "On one side only")
	doc.List(capped(items, maxConcerns))
}

// strangers names those of several cases that have no result in common with the base.
func (v *diffView) strangers() []string {
	if !v.severalCases {
		return nil
	}

	caseName := func(diff *record.Diff) string { return v.sides.of(diff.Case) }
	compared := lists.Set(lists.Map(v.compared, caseName))
	return lists.Filter(distinctNames(v.missing, caseName), func(name string) bool { return !compared[name] })
}

// oneSidedItems has a line for each way in which results of one case are missing.
func (v *diffView) oneSidedItems(missing, compared []*record.Diff) []document.Line {
	// Only a key that all the diffs have can tell whether a configuration was compared in other metrics.
	keys := settings.NewKeySet(settings.Keys(configsOf(compared)))
	placeOf := func(diff *record.Diff) string {
		return settings.Key(settings.Only(diff.Config, keys))
	}
	isCompared := map[string]bool{}
	for _, diff := range compared {
		isCompared[placeOf(diff)] = true
	}

	type kind struct {
		reason string
		isPart bool
	}
	names := newConfigNames(slices.Concat(compared, missing))
	kindOfGap := func(diff *record.Diff) kind { return kind{reason: diff.Reason, isPart: isCompared[placeOf(diff)]} }

	var items []document.Line
	for _, same := range lists.Partition(missing, kindOfGap) {
		what := countConfigs(same, names)
		if kindOfGap(same[0]).isPart {
			metrics := distinctNames(same, func(diff *record.Diff) string { return diff.Metric })
			what = phrase.List(metrics, maxValuesListed) + " of " + what
		}

		line := document.Say("%s: %s.", what, same[0].Reason)
		if v.severalCases {
			line = append(document.Bold(v.sides.of(same[0].Case)).Then(", "), line...)
		}
		items = append(items, line)
	}
	return items
}

// countConfigs gives a phrase such as "2 configurations (parse and sort)".
func countConfigs(diffs []*record.Diff, names configNames) string {
	firsts := firstOfEach(dataset.ByConfig(diffs))
	count := phrase.Count(len(firsts), "configuration")
	if names.count() == 1 {
		return count
	}

	// A name may hold commas of its own.
	listed := lists.Map(firsts[:min(len(firsts), maxNamesListed)], names.of)
	if len(listed) < len(firsts) {
		listed = append(listed, fmt.Sprintf("and %d more", len(firsts)-len(listed)))
	}
	return fmt.Sprintf("%s (%s)", count, strings.Join(listed, "; "))
}

// unmatchedLine names the setting that keeps the most configurations from a partner. It is empty if there is none.
func (v *diffView) unmatchedLine() document.Line {
	// Where a configuration is on both sides, it is the metrics that differ.
	if slices.ContainsFunc(dataset.ByConfig(v.missing), isOnBothSides) {
		return nil
	}

	gaps := newGaps(v.missing)
	obstacle := ""
	most := 0
	for _, key := range newConfigNames(v.missing).Keys {
		partners := gaps.partnersWithout(key)
		if partners > most {
			obstacle = key
			most = partners
		}
	}

	if obstacle == "" {
		return nil
	}
	return document.Say("They differ in %s too; if that does not matter, use `bx-group --ignore %s`.",
		obstacle, phrase.ShellWord(obstacle))
}

// gaps are the configurations that were not compared: those of the base, those of the cases, and both together.
type gaps struct {
	base, cases, both *settings.Table
}

func newGaps(missing []*record.Diff) gaps {
	inBase := configsOf(lists.Filter(missing, func(diff *record.Diff) bool { return diff.BaseMean != nil }))
	inCases := configsOf(lists.Filter(missing, func(diff *record.Diff) bool { return diff.Mean != nil }))
	return gaps{
		base:  settings.NewTable(inBase),
		cases: settings.NewTable(inCases),
		both:  settings.NewTable(slices.Concat(inBase, inCases)),
	}
}

// partnersWithout counts the configurations that would be on both sides if a key were left out.
// They are those that the sides, counted apart, count twice.
func (g gaps) partnersWithout(key string) int {
	return g.base.CountWithout(key) + g.cases.CountWithout(key) - g.both.CountWithout(key)
}

func configsOf(diffs []*record.Diff) []record.Fields {
	return lists.Map(diffs, func(diff *record.Diff) record.Fields { return diff.Config })
}

func isOnBothSides(diffs []*record.Diff) bool {
	inBase := slices.ContainsFunc(diffs, func(diff *record.Diff) bool { return diff.BaseMean != nil })
	return inBase && slices.ContainsFunc(diffs, func(diff *record.Diff) bool { return diff.Mean != nil })
}
