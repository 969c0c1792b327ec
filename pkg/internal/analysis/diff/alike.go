package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// Sides are meant to differ in what is under test: a version, a build, a model, a server's settings.
// If they differ in the work that they did or in how it ended, they are unlike, and a change says
// nothing about what is under test. This file finds the differences, and keys.go tells which are which.

const (
	// unlikeRatio is how far apart two measured lengths may lie, and still be one workload.
	unlikeRatio = 1.25
	// notableRatio is how far apart two measured numbers must lie to be worth telling.
	notableRatio = 1.05
	// maxNotedKeys is how many overlooked config keys a flag names.
	maxNotedKeys = 4
)

// checkAlike finds all in which the sides of one configuration differ, and whether that makes them unlike.
func (c *caseComparison) checkAlike(config *configComparison, pairs []*pair) {
	config.flags = c.inConfig.note(maxNotedKeys)
	config.differs = c.inConfig.keys()
	if len(config.base.stats) == 0 || len(config.other.stats) == 0 {
		return
	}
	both := newKeyGuide(config.base.stats[0], config.other.stats[0])

	inMeta := c.metaDifferences(both)
	inMetrics := c.numericSettingDifferences(pairs)
	elsewhere := c.news(slices.Concat(inMeta, inMetrics))
	config.flags = append(config.flags, elsewhere.note(maxNamed)...)
	config.differs = lists.Distinct(slices.Concat(config.differs, elsewhere.keys()))
	c.differences = slices.Concat(c.differences, elsewhere).oneOfEachKey()

	// A key of the meta without a role is a circumstance, such as a host, whatever its name.
	declared := lists.Filter(inMeta, func(d difference) bool { return both.roleOf(d.key) != "" })
	ofSettings := slices.Concat(c.overlookedIn(both), declared)
	ofWork := lists.Filter(ofSettings, func(d difference) bool { return c.changesWork(d, both) })

	unlike := slices.DeleteFunc(slices.Concat(ofWork, inMetrics), func(d difference) bool {
		return c.accepted.Matches(d.key)
	})
	config.unlike = unlikeReason(unlike)

	isInMetrics := lists.Set(inMetrics)
	mayBeMeasured := slices.ContainsFunc(unlike, func(d difference) bool { return isInMetrics[d] })
	if mayBeMeasured {
		config.unlike += ", or `--higher` or `--lower` for what is a measurement"
	}
}

func unlikeReason(unlike differences) string {
	if len(unlike) == 0 {
		return ""
	}
	return fmt.Sprintf("the sides are not alike, as they differ in %s; if that is meant, give `--accept %s`",
		unlike.list(maxNamed), phrase.ShellWord(strings.Join(unlike.keys(), ",")))
}

// overlookedIn returns the overlooked keys in which one configuration's sides differ. Not all need have each key.
func (c *caseComparison) overlookedIn(p keyGuide) differences {
	if len(c.overlooked) == 0 {
		return nil
	}
	inBase, inOther := valueFinder(p.base), valueFinder(p.other)

	var found differences
	for _, key := range c.overlooked.keys() {
		found = append(found, difference{key: key, base: inBase(key), other: inOther(key)})
	}
	return found.real()
}

// valueFinder returns a function that finds a key in a stat's config, or else in its meta.
func valueFinder(s *record.Stat) func(key string) record.Value {
	config, meta := settings.Indexed(s.Config), settings.Indexed(s.Meta)
	return func(key string) record.Value { return cmp.Or(config.Get(key), meta.Get(key)) }
}

// metaDifferences compares the keys that both sides have in their meta. A key that one
// side lacks tells nothing: another version of the producer may just not write it.
func (c *caseComparison) metaDifferences(p keyGuide) differences {
	if slices.Equal(p.base.Meta, p.other.Meta) {
		return nil
	}

	var found differences
	otherMeta := settings.Indexed(p.other.Meta)
	for _, field := range p.base.Meta {
		d := difference{key: field.Key, base: field.Value, other: otherMeta.Get(field.Key)}
		if d.other.Absent() || !d.isReal() || d.key == c.sideKey {
			continue
		}

		role := p.roleOf(d.key)
		isNoise := role == record.RoleLength && !d.exceeds(notableRatio)
		if !isNoise && !namesRun(d.key, role) {
			found = append(found, d)
		}
	}
	return found
}

// changesWork reports whether a difference is one of status, load or workload.
func (c *caseComparison) changesWork(d difference, p keyGuide) bool {
	// A key such as "result" may hold the path of an output, which is no status.
	if p.kindOf(d.key) == statusKey && isPath(d.base) && isPath(d.other) {
		return false
	}
	if p.roleOf(d.key) != record.RoleLength {
		return p.kindOf(d.key) != subjectKey
	}

	// Whoever compares two workloads expects their lengths to differ.
	comparesWorkloads := c.sideKey != "" && p.kindOf(c.sideKey) == workloadKey
	return d.exceeds(unlikeRatio) && !comparesWorkloads
}

// fileName matches the end of a path, such as "out/a.json".
var fileName = regexp.MustCompile(`\w\.[a-z]{2,6}$`)

func isPath(value record.Value) bool { return fileName.MatchString(value.String()) }

// numericSettingDifferences finds the settings in which the sides differ among their metrics.
func (c *caseComparison) numericSettingDifferences(pairs []*pair) differences {
	var found differences
	for _, p := range lists.Filter(pairs, c.isNumericSetting) {
		d := difference{
			key:   p.base.Metric,
			base:  record.Number(p.base.Values[0]),
			other: record.Number(p.other.Values[0]),
		}
		if d.isReal() && d.exceeds(notableRatio) {
			found = append(found, d)
		}
	}
	return found
}

// isNumericSetting reports whether a metric is likely a setting or a status. In a table a
// column of numbers is a metric, though it be called concurrency and hold the same in each row.
func (c *caseComparison) isNumericSetting(p *pair) bool {
	if p.base == nil || p.other == nil || !isConstant(p.base) || !isConstant(p.other) {
		return false
	}

	metric := p.base.Metric
	if c.metrics.higher.Matches(metric) || c.metrics.lower.Matches(metric) {
		return false
	}
	if p.base.Unit != "" || p.other.Unit != "" {
		return isSizeOfInput(p.base)
	}

	// One such as success or qps has a direction, and so gets a verdict of its own if it is compared.
	hasDirection := p.base.Better != "" || unit.Better(metric, "") != ""
	isJudgedItself := hasDirection && c.metrics.wanted.Selects(metric)
	return !isJudgedItself && newKeyGuide(p.base, p.other).kindOf(metric) != subjectKey
}

// isConstant reports whether a stat has one value throughout, and its reader does not say that it was measured.
func isConstant(s *record.Stat) bool {
	return !s.Ungraded && !s.Exact && len(s.Values) > 0 && allEqual(s.Values)
}

// isSizeOfInput reports whether a stat is in bytes, and is named for what goes into the benchmark.
func isSizeOfInput(s *record.Stat) bool {
	_, isSize := unit.Convert(1, s.Unit, "B")
	return isSize && inputWords.HasAny(words.Split(s.Metric))
}
