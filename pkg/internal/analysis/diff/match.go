package diff

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A pair is one metric of one configuration on both sides. One side may be nil.
type pair struct {
	// config is what the sides share.
	config      record.Fields
	base, other *record.Stat
}

// either returns the stat that describes the metric: the base's, if there is one.
func (p *pair) either() *record.Stat {
	return cmp.Or(p.base, p.other)
}

// stats returns the sides that are present, the base first.
func (p *pair) stats() []*record.Stat {
	return lists.Filter([]*record.Stat{p.base, p.other}, func(s *record.Stat) bool { return s != nil })
}

// match pairs the stats that have the same metric and, but for the overlooked keys, the same configuration.
func match(base, other []*record.Stat, overlooked []string) ([]*pair, error) {
	var pairs []*pair
	index := map[string]*pair{}
	unmatched := settings.NewKeySet(overlooked)
	pairOf := func(s *record.Stat) *pair {
		shared := settings.Without(s.Config, unmatched)
		key := settings.Key(shared) + "\x00" + s.Metric
		if index[key] == nil {
			index[key] = &pair{config: shared}
			pairs = append(pairs, index[key])
		}
		return index[key]
	}

	for _, s := range base {
		p := pairOf(s)
		if p.base != nil {
			return nil, occursTwice(s)
		}
		p.base = s
	}
	for _, s := range other {
		p := pairOf(s)
		if p.other != nil {
			return nil, occursTwice(s)
		}
		p.other = s
	}
	return pairs, nil
}

func occursTwice(s *record.Stat) error {
	return fmt.Errorf("%s of %s occurs twice on one side; "+
		"join the runs before they are grouped, or tell them apart with `bx-scan --set`",
		s.Metric, settings.Describe(s.Config))
}

// overlookedKeys finds the keys that merely tell two sides apart, such as a
// version that is one thing throughout the base and another throughout the case.
// Were they matched on, nothing would have a partner.
func overlookedKeys(base, other []*record.Stat) differences {
	if len(base) == 0 || len(other) == 0 {
		return nil
	}
	baseValues := valuesByKey(base)
	otherValues := valuesByKey(other)
	baseMeta, otherMeta := settings.Indexed(base[0].Meta), settings.Indexed(other[0].Meta)
	sides := tablesOf(base, other)

	var overlooked differences
	for _, key := range settings.Keys(lists.Map(slices.Concat(base, other), configOf)) {
		inBase, inOther := baseValues[key], otherValues[key]
		if inBase.several || inOther.several || inBase.value.String() == inOther.value.String() {
			continue
		}

		// A key that only some configurations of a side have may be all that tells them from the rest.
		if sides.need(key) {
			continue
		}
		sides.drop(key)

		// A setting may be in the config of one side and in the meta of the other.
		overlooked = append(overlooked, difference{
			key:   key,
			base:  cmp.Or(inBase.value, baseMeta.Get(key)),
			other: cmp.Or(inOther.value, otherMeta.Get(key)),
		})
	}
	return overlooked
}

// A keyValue is what one side holds for a key: one value, none, or several.
type keyValue struct {
	value   record.Value
	several bool
}

// valuesByKey returns what the configurations of one side hold for each of their keys.
func valuesByKey(stats []*record.Stat) map[string]keyValue {
	values := map[string]keyValue{}
	for i, s := range stats {
		// The metrics of one configuration usually stand together.
		if i > 0 && slices.Equal(s.Config, stats[i-1].Config) {
			continue
		}

		for _, field := range s.Config {
			known, seen := values[field.Key]
			if !seen {
				values[field.Key] = keyValue{value: field.Value}
			} else if known.value.String() != field.Value.String() {
				values[field.Key] = keyValue{several: true}
			}
		}
	}
	return values
}

// tables hold the configurations of some sides, to find the keys that can be left out.
type tables []*settings.Table

func tablesOf(sides ...[]*record.Stat) tables {
	return lists.Map(sides, tableOf)
}

func tableOf(stats []*record.Stat) *settings.Table {
	// The metrics of one configuration usually stand together.
	configs := slices.CompactFunc(lists.Map(stats, configOf), slices.Equal)
	return settings.NewTable(configs)
}

// need reports whether leaving out the key would make different configurations of one side equal.
func (ts tables) need(key string) bool {
	return slices.ContainsFunc(ts, func(t *settings.Table) bool { return t.Needs(key) })
}

func (ts tables) drop(key string) {
	for _, t := range ts {
		t.Drop(key)
	}
}
