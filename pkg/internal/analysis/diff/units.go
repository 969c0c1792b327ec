package diff

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// A table may give its unit in a column of its own, which makes that a config key.
// Sides that differ in such a key are compared in one unit.

// differingUnitKeys returns the keys that hold a unit, and that keep some configuration from its
// partner. Unlike the other overlooked keys, such a key may have several values on one side.
func differingUnitKeys(base, other []*record.Stat, overlooked []string) []string {
	all := slices.Concat(base, other)
	both := tableOf(all)
	unitKeys := lists.Filter(settings.Keys(lists.Map(all, configOf)), func(key string) bool {
		return holdsUnits(key, both.Values(key))
	})
	if len(unitKeys) == 0 {
		return nil
	}

	sides := tablesOf(base, other)
	for _, key := range overlooked {
		sides.drop(key)
		both.Drop(key)
	}
	configs := both.Count()
	isOverlooked := lists.Set(overlooked)

	var keys []string
	for _, key := range unitKeys {
		findsPartners := both.CountWithout(key) < configs
		if isOverlooked[key] || (findsPartners && !sides.need(key)) {
			keys = append(keys, key)
			sides.drop(key)
			both.Drop(key)
		}
	}
	return keys
}

// holdsUnits reports whether a key is called unit, or is one such as "time_unit" with a known unit in it.
func holdsUnits(key string, values []record.Value) bool {
	name := words.Split(key)
	if strings.EqualFold(key, "uom") {
		return true
	}
	if len(name) == 0 || strings.TrimSuffix(name[len(name)-1], "s") != "unit" {
		return false
	}

	isKnown := func(value record.Value) bool { return unit.Known(unit.Symbol(value.String())) }
	return len(name) == 1 || slices.ContainsFunc(values, isKnown)
}

func unitIn(s *record.Stat, key string) string {
	return unit.Symbol(s.Config.Get(key).String())
}

// withUnitsOf returns the stats with the units that the keys give them.
func withUnitsOf(keys []string, stats []*record.Stat) []*record.Stat {
	for _, key := range keys {
		stats = withUnitOf(key, stats)
	}
	return stats
}

// withUnitOf gives the key's unit to each measurement that has none. Where some metric of the
// configuration has that unit already, its reader has decided which metrics the key is about.
func withUnitOf(key string, stats []*record.Stat) []*record.Stat {
	decided := map[string]bool{}
	for _, s := range stats {
		if s.Unit != "" && unit.Symbol(s.Unit) == unitIn(s, key) {
			decided[settings.Key(s.Config)] = true
		}
	}

	return lists.Map(stats, func(s *record.Stat) *record.Stat {
		if s.Unit != "" || decided[settings.Key(s.Config)] || isCount(s.Metric) {
			return s
		}

		withUnit := *s
		withUnit.Unit = unitIn(s, key)
		return &withUnit
	})
}

// countWords end the names of the numbers beside a measurement that are not in its unit.
var countWords = words.NewSet("count n iterations iters samples runs threads concurrency batch errors")

func isCount(metric string) bool {
	name := words.Split(metric)
	return len(name) > 0 && countWords[name[len(name)-1]]
}
