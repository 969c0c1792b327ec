package diff

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Side is the stats of the base, or of one case.
type Side struct {
	Name  record.Value
	Stats []*record.Stat
}

func configOf(s *record.Stat) record.Fields { return s.Config }

func rolesOf(s *record.Stat) record.Roles { return s.Roles }

// usualBases are taken as the base before the first in order is, since "new" sorts before "old".
var usualBases = []string{"base", "baseline", "before", "control", "main", "master", "old", "reference"}

// Differing returns the config keys in which the stats differ, apart from their axes.
func Differing(all []*record.Stat) []string {
	return settings.Label(lists.Map(all, func(s *record.Stat) record.Fields { return s.Config.Without(s.Axis) }), settings.MergeRoles(all, rolesOf)).Keys
}

// Split makes a side of each value of a key, with the base first. base may be "".
// failed are runs that show a value of which no stat is left.
func Split(all []*record.Stat, failed []*record.Run, key, base string) ([]Side, error) {
	if keys := settings.Keys(lists.Map(all, configOf)); !slices.Contains(keys, key) {
		return nil, phrase.Unknown("config key", key, keys)
	}
	var sides []Side
	for _, same := range lists.Partition(all, func(s *record.Stat) string { return s.Config.Get(key).String() }) {
		side := Side{Name: same[0].Config.Get(key)}
		for _, s := range same {
			rest := *s
			rest.Config = s.Config.Without(key)
			side.Stats = append(side.Stats, &rest)
		}
		sides = append(sides, side)
	}
	for _, run := range failed {
		if value := run.Config.Get(key); !value.Absent() && !slices.ContainsFunc(sides, func(s Side) bool { return s.Name.String() == value.String() }) {
			sides = append(sides, Side{Name: value})
		}
	}
	slices.SortFunc(sides, func(a, b Side) int { return settings.CompareValues(a.Name, b.Name) })
	var names []string
	for _, side := range sides {
		names = append(names, side.Name.String())
	}
	at := slices.Index(names, base)
	if base == "" {
		at = max(0, slices.IndexFunc(names, func(name string) bool {
			return slices.Contains(usualBases, strings.ToLower(name[strings.LastIndexByte(name, '/')+1:]))
		}))
	} else if at < 0 {
		return nil, phrase.Unknown("value of "+key, base, slices.DeleteFunc(names, func(name string) bool { return name == "" }))
	}
	if len(sides) == 1 {
		// What is on one side only is missing from the other, even if that has no name.
		sides = append(sides, Side{})
	}
	return slices.Concat(sides[at:at+1], sides[:at], sides[at+1:]), nil
}

// soleValues returns the one value that each key has on a side, absent where it has several.
func soleValues(stats []*record.Stat) map[string]record.Value {
	sole := map[string]record.Value{}
	for i, s := range stats {
		if i > 0 && slices.Equal(s.Config, stats[i-1].Config) {
			continue
		}
		for _, field := range s.Config {
			if known, seen := sole[field.Key]; !seen {
				sole[field.Key] = field.Value
			} else if known.String() != field.Value.String() {
				sole[field.Key] = record.Value{}
			}
		}
	}
	return sole
}

// labelKeys returns the keys that merely tell two sides apart, and a note that says so.
func labelKeys(base, other []*record.Stat) (keys []string, note string) {
	if len(base) == 0 || len(other) == 0 {
		return nil, ""
	}
	a, b := soleValues(base), soleValues(other)
	count := func(stats []*record.Stat, without []string) int {
		return len(lists.Partition(stats, func(s *record.Stat) string { return settings.Key(s.Config, without...) }))
	}
	var parts []string
	for _, key := range settings.Keys(lists.Map(slices.Concat(base, other), configOf)) {
		x, inBase := a[key]
		y, inOther := b[key]
		if inBase && x.Absent() || inOther && y.Absent() || x.String() == y.String() {
			continue
		}
		if with := append(slices.Clip(keys), key); count(base, with) == count(base, nil) && count(other, with) == count(other, nil) {
			keys, parts = with, append(parts, fmt.Sprintf("%s (%s, %s)", key, spell(x), spell(y)))
		}
	}
	if len(keys) > 0 {
		note = "the sides also differ in " + phrase.List(parts, 4) + ", which any change may be due to"
	}
	return keys, note
}

func spell(v record.Value) string {
	if v.Absent() {
		return "none"
	}
	return phrase.Shorten(v.String(), 48)
}

// A pair is one metric of one configuration; either side may be nil.
type pair struct {
	config      record.Fields
	base, other *record.Stat
}

func match(base, other []*record.Stat, without []string) ([]*pair, error) {
	var pairs []*pair
	index := map[string]*pair{}
	for side, stats := range [...][]*record.Stat{base, other} {
		for _, s := range stats {
			key := settings.Key(s.Config, without...) + "\x00" + s.Metric
			if index[key] == nil {
				index[key] = &pair{config: s.Config.Without(without...)}
				pairs = append(pairs, index[key])
			}
			slot := [...]**record.Stat{&index[key].base, &index[key].other}[side]
			if *slot != nil {
				return nil, fmt.Errorf("%s of %s occurs twice on one side; join the runs before they are grouped, or tell them apart with `bx-scan --set`", s.Metric, settings.Describe(s.Config))
			}
			*slot = s
		}
	}
	return pairs, nil
}
