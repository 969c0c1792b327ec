package diff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Sides are what is compared: each of the cases with the base.
type Sides struct {
	// By is the key whose values name the sides.
	By    string
	Base  Side
	Cases []Side
	// Strays are the failed runs that belong to no side, because they lack the key.
	Strays []*record.Run

	// key is By if that is a key of the records, and "" if the sides are whole inputs.
	key string
	// baseIsGuess says that the base may as well be the newer side.
	baseIsGuess bool
}

// A Side is the stats of the base, or of one case.
type Side struct {
	Name  record.Value
	Stats []*record.Stat
	// Failed are the runs that were left out of the stats.
	Failed []*record.Run
}

// An Input is the stats that were read from one file or stream.
type Input struct {
	// Name is "" if the input has no name that would tell the user anything, as a pipe has not.
	Name  string
	Stats []*record.Stat
	// Failed are the runs that were left out of the stats.
	Failed []*record.Run
}

// SidesOfInputs makes the older input the base, and the newer the one case.
// Inputs that their names do not tell apart are called "old" and "new".
func SidesOfInputs(older, newer Input) Sides {
	sameName := older.Name == newer.Name
	if sameName || older.Name == "" {
		older.Name = "old"
	}
	if sameName || newer.Name == "" {
		newer.Name = "new"
	}

	return Sides{
		By:    "input",
		Base:  Side{Name: record.Text(older.Name), Stats: older.Stats, Failed: older.Failed},
		Cases: []Side{{Name: record.Text(newer.Name), Stats: newer.Stats, Failed: newer.Failed}},
	}
}

// SidesOfKey makes a side of each value of a config key. failed are the runs that
// were left out of the stats; a value that only they have is a side without stats.
//
// If key is "", the stats must differ in just one, or in one that holds cases.
// If base is "", a value with a usual name for a base is taken, or else the first. Without stats there are no sides.
func SidesOfKey(stats []*record.Stat, failed []*record.Run, key, base string) (Sides, error) {
	if len(stats) == 0 {
		return Sides{Strays: failed}, nil
	}
	key, err := chooseKey(stats, key)
	if err != nil {
		return Sides{}, err
	}

	all, strays := splitByKey(stats, failed, key)
	baseIndex, isGuess := likeliestBase(all, key)
	if base != "" {
		baseIndex, err = namedBase(all, key, base)
		if err != nil {
			return Sides{}, err
		}
	}

	sides := Sides{By: key, Base: all[baseIndex], Cases: slices.Concat(all[:baseIndex], all[baseIndex+1:])}
	sides.Strays = strays
	sides.key = key
	sides.baseIsGuess = isGuess && base == ""
	if len(sides.Cases) == 0 {
		// An empty case makes every metric missing, so that a gate cannot pass on the base alone.
		sides.Cases = []Side{{}}
	}
	return sides, nil
}

// HasOnlyBase reports whether the key had just one value, so that there is nothing to compare it with.
func (s Sides) HasOnlyBase() bool {
	return len(s.Cases) == 1 && s.Cases[0].Name.Absent() && s.Cases[0].Stats == nil
}

// maxOfferedKeys is how many keys an error offers the user to choose from.
const maxOfferedKeys = 20

// chooseKey checks the key that the user named. If that is "", it returns the
// one key in which the stats differ, apart from their axes. Of several, it takes
// the one whose values are declared to be cases.
func chooseKey(stats []*record.Stat, named string) (string, error) {
	if named != "" {
		keys := settings.Keys(lists.Map(stats, configOf))
		if !slices.Contains(keys, named) {
			return "", phrase.Unknown("config key", named, keys)
		}
		return named, nil
	}

	setups := lists.Map(stats, func(s *record.Stat) record.Fields { return s.Config.Without(s.Axis) })
	roles := settings.MergeRoles(stats, rolesOf)
	differing := settings.Label(setups, roles).Keys
	switch len(differing) {
	case 0:
		return "", errors.New("name what to compare: two files, or a config or meta key with --by")
	case 1:
		return differing[0], nil
	}

	caseKeys := lists.Filter(differing, func(key string) bool { return roles.Get(key) == record.RoleCase })
	if len(caseKeys) == 1 {
		return caseKeys[0], nil
	}
	return "", fmt.Errorf("name what to compare with --by; the configurations differ in %s",
		phrase.List(differing, maxOfferedKeys))
}

// splitByKey returns a side for each value of the key, in natural order, and the failed
// runs that have no value of it. The stats and runs of a side lack the key.
func splitByKey(stats []*record.Stat, failed []*record.Run, key string) (sides []Side, strays []*record.Run) {
	indexOf := map[string]int{}
	sideOf := func(name record.Value) *Side {
		if _, known := indexOf[name.String()]; !known {
			indexOf[name.String()] = len(sides)
			sides = append(sides, Side{Name: name})
		}
		return &sides[indexOf[name.String()]]
	}

	for _, s := range stats {
		rest := *s
		rest.Config = settings.Along(s.Config, s.NamePattern, key)
		side := sideOf(s.Config.Get(key))
		side.Stats = append(side.Stats, &rest)
	}

	for _, run := range failed {
		name := cmp.Or(run.Config.Get(key), run.Meta.Get(key))
		if name.Absent() {
			strays = append(strays, run)
			continue
		}

		rest := *run
		rest.Config = settings.Along(run.Config, run.NamePattern, key)
		side := sideOf(name)
		side.Failed = append(side.Failed, &rest)
	}

	slices.SortFunc(sides, func(a, b Side) int { return settings.CompareValues(a.Name, b.Name) })
	return sides, strays
}

func configOf(s *record.Stat) record.Fields { return s.Config }

func rolesOf(s *record.Stat) record.Roles { return s.Roles }
