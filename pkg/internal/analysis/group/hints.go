package group

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// In plain records only the type tells a setting from a metric: text is a setting,
// and a number is a metric. The checks here say where that probably went wrong.
// Each looks at a family: the groups whose configurations have the same keys.

// settingName matches the names that people usually give to numeric settings.
var settingName = regexp.MustCompile(`(?i)^(?:(?:num|n|max)[_-]?)?(?:` +
	`threads?|cores?|cpus?|gpus?|nodes?|workers?|procs?|processes|` +
	`clients?|users|vus|connections?|concurrency|parallelism|replicas?|shards?|` +
	`batch(?:[_-]?size)?|bs|size|level|depth|lambda|rate|load|tp|pp|dp|n|k|` +
	`(?:seq|input|output)[_-]?len(?:gth)?)$`)

// A level is one of the different values that a key takes.
const (
	// maxLevels is the most levels that a setting is expected to have.
	maxLevels = 32
	// fewLevels is the most levels that a setting may have if they are not round numbers.
	fewLevels = 4
	// minLevelRatio is the least ratio of a setting's highest level to its lowest.
	// A coarse measurement repeats its values too, but they lie close together.
	minLevelRatio = 1.5
	// maxHintedKeys is how many keys a hint names.
	maxHintedKeys = 6
)

// flagNumericSettings finds the metrics that are probably settings.
func flagNumericSettings(family []*record.Group, metrics []*familyMetric, options *rules) {
	suspects := namesOfSuspects(metrics, (*familyMetric).looksLikeSetting)
	if len(suspects) == 0 {
		return
	}

	fix := alsoCommand(slices.Concat(options.Also, suspects))
	message := wordHint(suspects, fix,
		"%s looks like a setting, but being numeric is graded as a metric; group by it with `%s`",
		"%s look like settings, but being numeric are graded as metrics; group by them with `%s`")
	flagAll(family, record.Flag{Type: record.FlagMixed, Basis: record.BasisNumericSetting, Message: message, Fix: fix})
}

// wordHint puts some keys and a command into the format for one key, or that for several.
func wordHint(keys []string, fix, forOne, forSeveral string) string {
	return fmt.Sprintf(phrase.Verb(len(keys), forOne, forSeveral), phrase.List(keys, maxHintedKeys), fix)
}

// A familyMetric is one metric in all the groups of a family that have it.
type familyMetric struct {
	name string
	// series has its values in each of those groups.
	series []record.Series
	// isMeasured says that the first of them shows it to be no setting.
	isMeasured bool
}

// metricsOf returns a family's metrics in the order in which they first appear.
func metricsOf(family []*record.Group) []*familyMetric {
	var metrics []*familyMetric
	byName := map[string]*familyMetric{}
	for _, group := range family {
		units := settings.Indexed(group.Units)
		for _, entry := range group.Values {
			m := byName[entry.Key]
			if m == nil {
				// A number with a unit was measured, and so was the only number of a record.
				m = &familyMetric{name: entry.Key, isMeasured: units.Get(entry.Key) != "" || len(group.Values) == 1}
				byName[entry.Key] = m
				metrics = append(metrics, m)
			}
			m.series = append(m.series, entry.Value)
		}
	}
	return metrics
}

// namesOfSuspects returns the names of the metrics that pass a test, unless they were surely measured.
func namesOfSuspects(metrics []*familyMetric, isSuspect func(*familyMetric) bool) []string {
	var names []string
	for _, m := range metrics {
		if !m.isMeasured && isSuspect(m) {
			names = append(names, m.name)
		}
	}
	return names
}

// looksLikeSetting reports whether a metric has a setting's name, or takes a few
// round values, each several times and in about equal shares.
func (m *familyMetric) looksLikeSetting() bool {
	counts := m.countLevels()
	if len(counts) < 2 {
		return false
	}
	if settingName.MatchString(m.name) {
		return true
	}

	hasDirection := unit.Better(m.name, "") != ""
	if hasDirection || !slices.ContainsFunc(m.series, varies) {
		return false
	}

	levels := slices.Collect(maps.Keys(counts))
	shares := slices.Collect(maps.Values(counts))
	eachRepeats := slices.Min(shares) >= 2
	aboutEqual := slices.Max(shares) <= 2*slices.Min(shares)
	farApart := slices.Max(levels) >= minLevelRatio*slices.Min(levels)
	return eachRepeats && aboutEqual && farApart
}

// countLevels returns how often a metric takes each value. It returns nil as
// soon as the values show that the metric is a measurement.
func (m *familyMetric) countLevels() map[float64]int {
	counts := map[float64]int{}
	for _, values := range m.series {
		for _, x := range values {
			if math.IsNaN(x) {
				continue
			}
			counts[x]++

			// A setting takes a few round values. A measurement takes many, or has many digits.
			tooMany := len(counts) > maxLevels
			if tooMany || (len(counts) > fewLevels && !isRound(x)) {
				return nil
			}
		}
	}
	return counts
}

// isRound reports whether x has at most two decimals, or is a short binary fraction such as 0.125.
func isRound(x float64) bool {
	return x*100 == math.Round(x*100) || x == float64(float32(x))
}

// varies reports whether the values that are present differ.
func varies(values record.Series) bool {
	first := math.NaN()
	for _, x := range values {
		if math.IsNaN(first) {
			first = x
		} else if !math.IsNaN(x) && x != first {
			return true
		}
	}
	return false
}

// flagSplittingKeys finds the text fields, such as a free comment, that leave every group with one run.
func flagSplittingKeys(family []*record.Group, options *rules) {
	anyRepeated := slices.ContainsFunc(family, func(group *record.Group) bool { return group.N > 1 })
	if len(family) < 2 || anyRepeated {
		return
	}

	// Keys that the user chose, or that were found, are reason enough for single runs.
	grouping := family[0].Grouping
	if options.keysAreFixed() || (grouping != nil && len(grouping.Found) > 0) {
		return
	}

	configs := lists.Map(family, func(group *record.Group) record.Fields { return group.Config })
	keys := slices.DeleteFunc(splittingKeys(configs), options.names)

	// The advice is of no use if other keys keep the runs apart as well.
	remaining := countDistinct(lists.Map(family, allSettings), func(all record.Fields) string {
		return settings.Key(all, keys...)
	})
	if remaining == len(configs) {
		return
	}

	fix := ignoreCommand(keys)
	message := wordHint(keys, fix,
		"%s leaves every configuration with one run; if it is no setting, use `%s`",
		"%s leave every configuration with one run; if they are no setting, use `%s`")
	flagAll(family, record.Flag{Type: record.FlagSplit, Message: message, Fix: fix})
}

// allSettings returns a group's config, with the keys of its meta that are declared to be settings.
func allSettings(group *record.Group) record.Fields {
	isSetting := func(field record.Entry[record.Value]) bool { return settings.IsSetting(group.Roles.Get(field.Key)) }
	return slices.Concat(group.Config, lists.Filter(group.Meta, isSetting))
}

// splittingKeys returns the keys that have another value in every configuration.
// If none has, it returns the key with the most levels among those without which
// some configurations would be one.
func splittingKeys(configs []record.Fields) []string {
	var alwaysDifferent []string
	likeliest, mostLevels := "", 2
	for _, key := range settings.Keys(configs) {
		levels := countDistinct(configs, func(config record.Fields) string { return config.Get(key).String() })
		if levels == len(configs) {
			alwaysDifferent = append(alwaysDifferent, key)
		}
		if levels < mostLevels {
			continue
		}

		remaining := countDistinct(configs, func(config record.Fields) string { return settings.Key(config, key) })
		if remaining < len(configs) {
			likeliest, mostLevels = key, levels
		}
	}

	if len(alwaysDifferent) == 0 && likeliest != "" {
		return []string{likeliest}
	}
	return alwaysDifferent
}

// countDistinct counts the different texts that describe gives for the configurations.
func countDistinct(configs []record.Fields, describe func(record.Fields) string) int {
	return len(lists.Distinct(lists.Map(configs, describe)))
}

func flagAll(family []*record.Group, flag record.Flag) {
	for _, group := range family {
		group.Flags = append(group.Flags, flag)
	}
}
