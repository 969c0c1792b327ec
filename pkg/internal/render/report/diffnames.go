package report

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// This file names the metrics, the configurations and the sides of a comparison.

// withShortMetrics returns the diffs without the path that all their metrics share, such as
// "metrics.", and that path. It leaves the given diffs as they are.
func withShortMetrics(diffs []*record.Diff) (short []*record.Diff, path string) {
	metrics := distinctNames(diffs, func(diff *record.Diff) string { return diff.Metric })
	shared := settings.CommonPrefix(metrics)
	path = shared[:strings.IndexByte(shared, '.')+1]
	if !slices.Contains(idlePaths, path) {
		return diffs, ""
	}

	shortLimit := func(limit record.Limit) record.Limit {
		limit.Metric = strings.TrimPrefix(limit.Metric, path)
		return limit
	}
	return lists.Map(diffs, func(diff *record.Diff) *record.Diff {
		own := *diff
		own.Metric = strings.TrimPrefix(diff.Metric, path)
		own.Limits = lists.Map(diff.Limits, shortLimit)
		if diff.Best != nil {
			own.Best = new(*diff.Best)
			own.Best.Metric = strings.TrimPrefix(diff.Best.Metric, path)
			own.Best.BaseLimits = lists.Map(diff.Best.BaseLimits, shortLimit)
		}
		return &own
	}), path
}

// idlePaths say only that what follows was measured, unlike the "latency." of "latency.p99".
var idlePaths = []string{"metrics.", "results.", "result.", "stats.", "summary."}

// configNames names the configurations of some diffs.
type configNames struct {
	settings.Labels
	// indexOf finds a config's place in the labels by its key.
	indexOf map[string]int
}

func newConfigNames(diffs []*record.Diff) configNames {
	firsts := firstOfEach(dataset.ByConfig(diffs))
	names := configNames{Labels: dataset.LabelConfigs(firsts), indexOf: map[string]int{}}
	for i, diff := range firsts {
		names.indexOf[settings.Key(diff.Config)] = i
	}
	return names
}

func firstOfEach(parts [][]*record.Diff) []*record.Diff {
	return lists.Map(parts, func(same []*record.Diff) *record.Diff { return same[0] })
}

func (n configNames) count() int { return len(n.indexOf) }

func (n configNames) index(diff *record.Diff) int { return n.indexOf[settings.Key(diff.Config)] }

// of names a diff's configuration. It is "" if that is the only one, or none of those that are named.
func (n configNames) of(diff *record.Diff) string {
	index, known := n.indexOf[settings.Key(diff.Config)]
	if !known || n.count() == 1 {
		return ""
	}
	return n.Names[index]
}

// sideNames names the sides of a comparison.
type sideNames struct {
	// key is "" if the sides are whole inputs.
	key string
	// folder starts all the names, and is left out.
	folder string
}

// byInput is the value of a diff's By when its sides are whole inputs, and not the values of a key.
const byInput = "input"

func newSideNames(diffs []*record.Diff) sideNames {
	if diffs[0].By != byInput {
		return sideNames{key: shortKey(diffs[0].By)}
	}

	var paths []string
	for _, diff := range diffs {
		paths = append(paths, strings.TrimSuffix(diff.Base.String(), "/"), strings.TrimSuffix(diff.Case.String(), "/"))
	}
	return sideNames{folder: settings.CommonFolder(lists.Distinct(paths))}
}

// maxKeyLength is the length beyond which a key such as "recipe.benchmark.max_concurrency" loses its path.
const maxKeyLength = 24

func shortKey(key string) string {
	if len(key) <= maxKeyLength {
		return key
	}
	return cmp.Or(key[strings.LastIndexByte(key, '.')+1:], key)
}

// of names a side where the key is plain to see.
func (n sideNames) of(side record.Value) string {
	return cmp.Or(strings.TrimPrefix(side.String(), n.folder), "none")
}

// inSentence names a side with its key, as in "version 2".
func (n sideNames) inSentence(side record.Value) string {
	return strings.TrimSpace(n.key + " " + n.of(side))
}

// heading is for a column of sides.
func (n sideNames) heading() string {
	return cmp.Or(n.key, byInput)
}
