package group

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A group is mixed if its runs may not be repeats of one configuration. This file
// finds the keys in which they differ; places.go and parts.go look for other signs.

const (
	// maxListed is how many keys, values or places a message names.
	maxListed = 4
	// maxValueLength is how many characters of a value a message shows.
	maxValueLength = 40
	// maxVaryingValues is how many values of one key Group.Varies holds.
	maxVaryingValues = 100
)

// alsoCommand returns the command that groups by the keys too.
func alsoCommand(keys []string) string {
	return "bx-group --also " + phrase.ShellWord(strings.Join(keys, ","))
}

// ignoreCommand returns the command that leaves the keys out.
func ignoreCommand(keys []string) string {
	return "bx-group --ignore " + phrase.ShellWord(strings.Join(keys, ","))
}

// raiseMixed flags the group as mixed, and recommends splitting it by the keys.
func (d *draft) raiseMixed(basis string, keys []string, message string) {
	if d.splitKeys == nil {
		d.splitKeys = keys
	}
	d.raise(record.Flag{Type: record.FlagMixed, Basis: basis, Message: message, Fix: alsoCommand(keys)})
}

// flagHiddenSettings finds the keys outside the configuration in which the runs differ.
func (d *draft) flagHiddenSettings() {
	var keys, details []string
	for _, key := range d.differing {
		if d.differsBetweenRepeats(key) || d.isNearlyOneLength(key) || !d.config.Get(key).Absent() {
			continue
		}

		values, variants := d.valuesOfKey(key)
		if variants < 2 || areTimes(values) || (variants == len(d.runs) && d.mayNameRuns(key, values)) {
			continue
		}
		if d.roleOf(key) == record.RoleLabel && names.AreUnknownResults(key, values) {
			continue
		}

		d.group.Varies.Set(key, values[:min(len(values), maxVaryingValues)])
		keys = append(keys, key)
		details = append(details, describeValues(key, values))
	}
	if len(keys) == 0 {
		return
	}

	// Records that differ in nothing but their phase are unlike phases, though each counts as a run.
	basis := record.BasisKeys
	if len(keys) == 1 && d.roleOf(keys[0]) == record.RolePhase {
		basis = record.BasisPhases
	}
	message := fmt.Sprintf("the runs differ in %s; split them with `%s`, or accept that with `--ignore`",
		phrase.List(details, maxListed), alsoCommand(keys))
	d.raiseMixed(basis, keys, message)
}

// areTimes reports whether the values are time stamps, which are no settings whatever their key is called.
func areTimes(values []record.Value) bool {
	return !slices.ContainsFunc(values, func(value record.Value) bool {
		_, isTime := parse.Time(value.String())
		return !isTime && !value.Absent()
	})
}

// mayNameRuns reports whether a key that has another value in each run is no more than a name for it.
func (d *draft) mayNameRuns(key string, values []record.Value) bool {
	role := d.roleOf(key)
	if role == record.RoleLabel || names.AreTimes(values) {
		return true
	}

	isComplete := !slices.ContainsFunc(values, record.Value.Absent)
	return isComplete && d.isDeclared(key) && names.NamesRuns(key, role, values)
}

// differingKeys returns the hidden keys in which any two rows differ, in sorted order.
// It is a quick first pass, as most keys have one value throughout.
func differingKeys(origins []*origin) []string {
	keys := map[string]bool{}
	for _, from := range origins {
		if from.background == origins[0].background {
			continue
		}
		addDiffering(keys, origins[0], from)
		addDiffering(keys, from, origins[0])
	}
	return slices.Sorted(maps.Keys(keys))
}

// addDiffering adds to keys each hidden key of one origin that has another value in the other.
func addDiffering(keys map[string]bool, one, other *origin) {
	for i, field := range one.hidden {
		// Records of one format list their keys in one order, which spares most searches.
		if i < len(other.hidden) && other.hidden[i] == field {
			continue
		}
		if !keys[field.Key] && other.hiddenValue(field.Key).String() != field.Value.String() {
			keys[field.Key] = true
		}
	}
}

// valuesOfKey returns the different values of a hidden key, and how many variants
// of run they make. A run of several records is described by the set of all
// their values, so two jobs that each used the same four nodes are one variant.
func (d *draft) valuesOfKey(key string) (values []record.Value, variants int) {
	valueInRow := func(row int) record.Value { return d.origins[row].hiddenValue(key) }

	seen := map[string]bool{}
	for _, run := range d.runs {
		if d.originOf(run).leftOut(key) {
			continue
		}

		ofRun := settings.Distinct(lists.Map(run, valueInRow))
		variant := strings.Join(lists.Map(ofRun, spell), "\x00")
		if !seen[variant] {
			seen[variant] = true
			values = append(values, ofRun...)
		}
	}
	return settings.Distinct(values), len(seen)
}

// describeValues words a key with its first few values, as in "host (a, b and none)".
func describeValues(key string, values []record.Value) string {
	texts := lists.Map(values, func(value record.Value) string {
		return phrase.Shorten(spell(value), maxValueLength)
	})
	return key + " (" + phrase.List(texts, maxListed) + ")"
}

func spell(value record.Value) string {
	return cmp.Or(value.String(), "none")
}
