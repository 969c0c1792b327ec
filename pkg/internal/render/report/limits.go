package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A limitCheck is one configuration against one limit.
type limitCheck struct {
	record.Limit
	// name is that of the configuration. It is "" for the only one.
	name string
}

func (c limitCheck) isUndecided() bool { return c.Met == nil }

// comparisonWords stand for the signs, which Markdown would need escaped.
var comparisonWords = map[string]string{"<": "under", "<=": "at most", ">": "over", ">=": "at least"}

// boundText gives a phrase such as "under 1 s".
func boundText(limit record.Limit) string {
	value := strconv.FormatFloat(limit.Value, 'f', -1, 64)
	return strings.TrimSpace(comparisonWords[limit.Comparison] + " " + value + " " + limit.Unit)
}

// limitText gives a phrase such as "ttft under 1 s".
func limitText(limit record.Limit) string { return limit.Metric + " " + boundText(limit) }

// maxChecksListed is how many configurations are listed under the limits that they do not meet.
const maxChecksListed = 10

// addLimits opens the finding with how the stats stand against their limits, and lists
// the configurations that do not meet them. It adds nothing if there are no limits.
func addLimits(section *Section, set *dataset.Set) {
	checks := limitChecks(set.Stats)
	if len(checks) == 0 {
		return
	}

	var line document.Line
	for _, same := range lists.Partition(checks, limitCheck.String) {
		line = sentences(line, limitLine(same))
	}
	if len(set.Problems) > 0 || len(outcome.Failed(set.Failed)) > 0 {
		line = line.Then(" Some of the input failed or could not be read, so the gate cannot pass.")
	}
	section.Finding = line.ThenApart(section.Finding)

	unmet := slices.Concat(lists.Filter(checks, limitCheck.Broken), lists.Filter(checks, limitCheck.isUndecided))
	if len(unmet) > 0 && unmet[0].name != "" {
		byCause := lists.Partition(unmet, func(c limitCheck) string { return c.String() + c.Reason })
		prependAttention(&section.Summary, capped(lists.Map(byCause, unmetLine), maxChecksListed))
	}
}

// prependAttention puts items at the top of a summary's list of what needs attention, or starts that list.
func prependAttention(summary *document.Document, items []document.Line) {
	heading := slices.IndexFunc(*summary, func(block document.Block) bool { return block.Heading == attentionHeading })
	if heading < 0 {
		addAttention(summary, items)
		return
	}

	list := &(*summary)[heading+1]
	list.List = append(items, list.List...)
}

func limitChecks(stats []*record.Stat) []limitCheck {
	limited := lists.Filter(stats, func(stat *record.Stat) bool { return len(stat.Limits) > 0 })
	configs := lists.Map(limited, func(stat *record.Stat) record.Fields { return stat.Config })
	roles := settings.MergeRoles(limited, func(stat *record.Stat) record.Roles { return stat.Roles })
	labels, _ := settings.Concise(configs, roles)

	var checks []limitCheck
	for i, stat := range limited {
		for _, limit := range stat.Limits {
			check := limitCheck{Limit: limit}
			if len(labels.Keys) > 0 {
				check.name = labels.Names[i]
			}
			checks = append(checks, check)
		}
	}
	return checks
}

// limitLine sums up the checks of one limit.
func limitLine(checks []limitCheck) document.Line {
	broken := lists.Filter(checks, limitCheck.Broken)
	undecided := lists.Filter(checks, limitCheck.isUndecided)

	unmet, verdict := broken, "is broken"
	if len(broken) == 0 {
		unmet, verdict = undecided, "cannot be judged"
	}
	subject := fmt.Sprintf("The limit (%s)", limitText(checks[0].Limit))
	title := document.Bold(subject + " " + verdict)

	switch {
	case len(unmet) == 0 && len(checks) == 1:
		return document.Say("%s is met.", subject)
	case len(unmet) == 0:
		return document.Say("%s is met in all %d configurations.", subject, len(checks))
	case len(checks) == 1:
		return title.Then(": %s", phrase.Sentence(unmet[0].Reason))
	}
	return title.Then(" in %d of %d configurations.", len(unmet), len(checks))
}

// unmetLine tells of the configurations that miss one limit for one reason.
func unmetLine(same []limitCheck) document.Line {
	names := phrase.List(lists.Map(same, func(c limitCheck) string { return c.name }), maxNamesListed)
	if same[0].Broken() {
		return document.Bold(names).Then(": %s, and must be %s.", same[0].Reason, boundText(same[0].Limit))
	}
	return document.Bold(names).Then(": the limit (%s) cannot be judged, as %s",
		limitText(same[0].Limit), phrase.Sentence(same[0].Reason))
}
