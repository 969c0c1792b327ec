package plot

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// This file spreads setups over small multiples, when one panel could not tell them all apart.

const (
	// maxFacets is how many small multiples a figure has room for.
	maxFacets   = 24
	facetHeight = 3.1
)

// A series is a setup with the colour and shape of its line.
type series struct {
	*dataset.Setup
	key chart.Key
}

// A facet is the series that share a panel.
type facet struct {
	// name tells it from the other facets. It is "" if there are none.
	name   string
	series []series
}

// facetsOf shares out the setups, and gives the figure its legend. If there are
// too many for one panel, the values of one key get the colours, and each
// combination of the other keys gets a facet.
func facetsOf(figure *chart.Figure, setups []*dataset.Setup) []facet {
	labels := labelSetups(setups)
	if len(setups) <= chart.MaxSeries {
		figure.Legend = seriesLegend(shortenNames(labels.Names))
		all := lists.Map(lists.Indexes(setups), func(i int) series {
			return series{Setup: setups[i], key: chart.Series(i, "")}
		})
		return []facet{{series: all}}
	}

	key := keyForColors(labels)
	values := valuesOf(labels.Short, key)
	valueNames := lists.Map(values, func(value string) string { return valueName(key, value) })
	figure.Legend = seriesLegend(shortenNames(valueNames))
	figure.PanelHeight = facetHeight

	parts := partsWithout(labels.Short, key)
	configs := lists.Map(parts, func(part []int) record.Fields { return labels.Short[part[0]].Without(key) })
	names := shortenNames(label(configs, settings.MergeRoles(setups, (*dataset.Setup).Roles)).Names)

	facets := make([]facet, len(parts))
	for i, part := range parts {
		facets[i].name = names[i]
		for _, member := range part {
			color := slices.Index(values, labels.Short[member].Get(key).String())
			facets[i].series = append(facets[i].series, series{Setup: setups[member], key: chart.Series(color, "")})
		}
	}
	return keepFirst(figure, facets, maxFacets, "groups of setups", chooseConfigs)
}

// keyForColors returns the key that leaves the fewest facets, of those whose
// values can be told apart. If there is none it returns "", and each setup gets a facet.
func keyForColors(labels settings.Labels) string {
	best := ""
	fewest := len(labels.Short)
	table := settings.NewTable(labels.Short)
	for _, key := range labels.Keys {
		if table.CountWithout(key) >= fewest {
			continue
		}

		parts := partsWithout(labels.Short, key)
		isCrowded := slices.ContainsFunc(parts, func(part []int) bool { return len(part) > chart.MaxSeries })
		hasColors := len(valuesOf(labels.Short, key)) <= chart.MaxColors
		if hasColors && !isCrowded {
			best = key
			fewest = len(parts)
		}
	}
	return best
}

// partsWithout gathers the indexes of the configurations that differ in the key alone.
func partsWithout(configs []record.Fields, key string) [][]int {
	return lists.Partition(lists.Indexes(configs), func(i int) string { return settings.Key(configs[i], key) })
}

// valuesOf returns the values of a key. The commonest are first, so that they get the most distinct colours.
func valuesOf(configs []record.Fields, key string) []string {
	byValue := lists.Partition(configs, func(config record.Fields) string { return config.Get(key).String() })
	slices.SortStableFunc(byValue, func(a, b []record.Fields) int { return len(b) - len(a) })
	return lists.Map(byValue, func(same []record.Fields) string { return same[0].Get(key).String() })
}

// valueName names a value of a key in a legend. A word needs no key to be understood.
func valueName(key, value string) string {
	first, _ := utf8.DecodeRuneInString(value)
	switch {
	case value == "":
		return "no " + key
	case unicode.IsLetter(first) && value != "true" && value != "false":
		return value
	}
	return key + "=" + value
}

// panelsPerFacet returns how many metrics each of the facets has room for, given how many a single one has.
func panelsPerFacet(facets []facet, usual int) int {
	if len(facets) == 1 {
		return usual
	}
	return max(1, min(usual, usualPanels, maxPanels/len(facets)))
}

// panelTitle names the panel of a metric in a facet. With one metric, the figure's title and the axes name that.
func (f facet) panelTitle(metric string, metrics int) string {
	switch {
	case f.name == "":
		return metric
	case metrics == 1:
		return f.name
	}
	return metric + " · " + f.name
}
