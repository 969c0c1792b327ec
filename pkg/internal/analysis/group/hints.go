package group

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// In plain records only the type tells a setting from a metric. These checks
// say where that probably went wrong.

var settingName = regexp.MustCompile(`(?i)^(?:(?:num|n|max)[_-]?)?(?:threads?|cores?|cpus?|gpus?|nodes?|workers?|procs?|processes|clients?|users|vus|connections?|` +
	`concurrency|parallelism|replicas?|shards?|batch(?:[_-]?size)?|bs|size|level|depth|lambda|rate|load|tp|pp|dp|n|k|(?:seq|input|output)[_-]?len(?:gth)?)$`)

// maxLevels is the most values that a setting is expected to take.
const maxLevels = 32

func flagNumericSettings(family []*record.Group, options *Options) {
	var suspects []string
	seen := map[string]bool{}
	for _, group := range family {
		for _, metric := range group.Values {
			if !seen[metric.Key] && len(group.Values) > 1 && group.Units.Get(metric.Key) == "" && looksLikeSetting(family, metric.Key) {
				suspects = append(suspects, metric.Key)
			}
			seen[metric.Key] = true
		}
	}
	if len(suspects) == 0 {
		return
	}
	fix := also(slices.Concat(options.Also, suspects)...)
	n := len(suspects)
	flag := flagf(record.FlagMixed, fix, "%s %s like %s, but being numeric %s graded as %s; group by %s with `%s`", phrase.List(suspects, 6),
		phrase.Verb(n, "looks", "look"), phrase.Verb(n, "a setting", "settings"), phrase.Verb(n, "is", "are"),
		phrase.Verb(n, "a metric", "metrics"), phrase.Verb(n, "it", "them"), fix)
	flag.Basis = record.BasisNumericSetting
	for _, group := range family {
		group.Flags = append(group.Flags, flag)
	}
}

// looksLikeSetting reports whether a number has a setting's name, or takes a
// few round values, each several times, in about equal shares.
func looksLikeSetting(family []*record.Group, name string) bool {
	counts, variesInGroup := map[float64]int{}, false
	for _, group := range family {
		first := math.NaN()
		for _, x := range group.Values.Get(name) {
			if math.IsNaN(x) {
				continue
			}
			if counts[x]++; len(counts) > maxLevels || x*100 != math.Round(x*100) && x != float64(float32(x)) && len(counts) > 4 {
				return false
			}
			if math.IsNaN(first) {
				first = x
			}
			variesInGroup = variesInGroup || x != first
		}
	}
	if settingName.MatchString(name) {
		return len(counts) > 1
	}
	if !variesInGroup || unit.Better(name, "") != "" {
		return false
	}
	fewest, most, low, high := math.MaxInt, 0, math.Inf(1), math.Inf(-1)
	for x, count := range counts {
		fewest, most, low, high = min(fewest, count), max(most, count), min(low, x), max(high, x)
	}
	// A coarse measurement also repeats, but its values lie close together.
	return fewest >= 2 && most <= 2*fewest && high >= 1.5*low
}

// flagSplitters finds the text field that leaves every group with one run.
func flagSplitters(family []*record.Group) {
	if len(family) < 2 || slices.ContainsFunc(family, func(g *record.Group) bool { return g.N > 1 }) {
		return
	}
	configs := lists.Map(family, func(g *record.Group) record.Fields { return g.Config })
	count := func(key func(record.Fields) string) int { return len(lists.Partition(configs, key)) }
	var unique []string
	best, most := "", 1
	for _, key := range settings.Keys(configs) {
		levels := count(func(f record.Fields) string { return f.Get(key).String() })
		if levels == len(family) {
			unique = append(unique, key)
		}
		if levels >= most && levels > 1 && count(func(f record.Fields) string { return settings.Key(f, key) }) < len(family) {
			best, most = key, levels
		}
	}
	if len(unique) == 0 && best != "" {
		unique = []string{best}
	}
	if len(unique) == 0 {
		return
	}
	fix := "bx-group --ignore " + phrase.ShellWord(strings.Join(unique, ","))
	flag := flagf(record.FlagSplit, fix, "%s %s every configuration with one run; if %s no setting, use `%s`",
		phrase.List(unique, 6), phrase.Verb(len(unique), "leaves", "leave"), phrase.Verb(len(unique), "it is", "they are"), fix)
	for _, group := range family {
		group.Flags = append(group.Flags, flag)
	}
}
