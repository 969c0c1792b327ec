package group

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A reader declares which keys of a run's meta the producer wrote as settings.
// Such a key joins the config if runs that would otherwise be repeats differ in it.

// maxDeclaredKeys is how many keys are taken together. One choice may change dozens of
// a server's settings, so further keys are taken only if they divide the runs further.
const maxDeclaredKeys = 4

// A declaredKey is a key of the meta, with its role.
type declaredKey struct {
	name string
	role string
}

// dividingDeclared returns the declared keys that divide some bucket, the most telling first.
func dividingDeclared(sides []*inference) []declaredKey {
	var keys []declaredKey
	for _, side := range openSides(sides) {
		for _, b := range side.buckets {
			keys = append(keys, b.dividingKeys(side.options)...)
		}
	}
	slices.SortFunc(keys, compareDeclared)

	buckets := allBuckets(sides)
	return slices.DeleteFunc(slices.Compact(keys), func(key declaredKey) bool {
		return slices.ContainsFunc(buckets, key.isResultIn)
	})
}

// takeDeclared divides the buckets by those of the keys that add something, and returns their names.
func takeDeclared(sides []*inference, keys []declaredKey) (taken []string) {
	sides = openSides(sides)
	for _, key := range keys {
		buckets := allBuckets(sides)
		addsDetail := len(taken) < maxDeclaredKeys && !key.isLabel() && !key.restates(taken, buckets)
		if !addsDetail && !slices.ContainsFunc(buckets, key.divides) {
			continue
		}

		taken = append(taken, key.name)
		keysOf := key.source(buckets)
		for _, side := range sides {
			if !side.options.overlooks(key.name) {
				side.buckets = divide(side.buckets, keysOf)
			}
		}
	}
	return taken
}

// compareDeclared puts first the keys that tell most: the load and the work. A label may only sum up the others.
func compareDeclared(a, b declaredKey) int {
	rank := func(key declaredKey) int {
		if key.isLabel() {
			return len(settingRoles)
		}
		return slices.Index(settingRoles, key.role)
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a.name, b.name), strings.Compare(a.role, b.role))
}

var settingRoles = []string{record.RoleLoad, record.RoleWorkload, record.RoleSize, record.RoleSetting}

// isDeclared reports whether a hidden key is one that the producer wrote as a setting.
// In plain records a label is only a column with such a name.
func (b *bucket) isDeclared(key string) bool {
	role := b.roleOf(key)
	isLabel := role == record.RoleLabel && !b.inferred
	return (settings.IsSetting(role) || isLabel) && key != record.OtherSettingsKey
}

// dividingKeys returns the declared keys that show the bucket's runs to be no repeats.
func (b *bucket) dividingKeys(options *rules) []declaredKey {
	if len(b.roles) == 0 || b.rowCount == 0 {
		return nil
	}

	var keys []declaredKey
	for _, name := range differingKeys(b.members()) {
		key := declaredKey{name: name, role: b.roleOf(name)}
		if b.isDeclared(name) && !isPerRun(name) && !options.overlooks(name) && key.divides(b) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k declaredKey) isLabel() bool { return names.IsLabel(k.name, k.role) }

// divides reports whether the runs have several values of the key, which are more than names for them.
// A run that lacks the key may only come from an older tool, and is no evidence.
func (k declaredKey) divides(b *bucket) bool {
	members := b.members()
	values := k.valuesOf(members)
	if len(values) < 2 || differsWithinRun(members, k.name) {
		return false
	}
	if k.mayBeResult(members) {
		return names.AreChosen(k.name, numbersOf(members, k.name))
	}
	return !names.NamesRuns(k.name, k.role, values)
}

// mayBeResult reports whether the key holds numbers that the reader could not tell to be settings or results.
func (k declaredKey) mayBeResult(members []*origin) bool {
	return k.role == record.RoleLabel && names.AreUnknownNumbers(k.name, k.valuesOf(members))
}

// isResultIn reports whether such numbers differ among a bucket's runs as measurements do.
func (k declaredKey) isResultIn(b *bucket) bool {
	members := b.members()
	return k.mayBeResult(members) && len(k.valuesOf(members)) > 1 && !k.divides(b)
}

// valuesOf returns the different values that the runs have.
func (k declaredKey) valuesOf(members []*origin) []record.Value {
	values := lists.Distinct(lists.Map(members, func(from *origin) record.Value { return from.hiddenValue(k.name) }))
	return settings.Distinct(slices.DeleteFunc(values, record.Value.Absent))
}

// restates reports whether the key has, in every run, the value of one of the keys that were taken.
func (k declaredKey) restates(taken []string, buckets []*bucket) bool {
	members := allMembers(buckets)
	return slices.ContainsFunc(taken, func(other string) bool {
		return !slices.ContainsFunc(members, func(from *origin) bool {
			return from.hiddenValue(k.name).String() != from.hiddenValue(other).String()
		})
	})
}

// listsSettings reports whether the key is a label such as "fast_in128_c8". The names of the
// files usually say the same, and can be taken apart into keys, so they go first.
func (k declaredKey) listsSettings(buckets []*bucket) bool {
	isList := func(value record.Value) bool { return names.ListsSettings(value.String()) }
	return k.isLabel() && slices.ContainsFunc(k.valuesOf(allMembers(buckets)), isList)
}

// source gives each run its value of the key.
func (k declaredKey) source(buckets []*bucket) keySource {
	if k.isLabel() && !k.mayBeResult(allMembers(buckets)) {
		return k.sourceWith(k.reducedLabels(buckets))
	}
	return k.sourceWith(nil)
}

// sourceWith gives each run its reduced value of the key, or else the one that it has.
func (k declaredKey) sourceWith(reduced map[*origin]record.Value) keySource {
	return func(_ *bucket, from *origin) record.Fields {
		value, isReduced := reduced[from]
		if !isReduced {
			value = from.hiddenValue(k.name)
		}

		var gained record.Fields
		gained.Set(k.name, value)
		return gained
	}
}

// reducedLabels returns the labels that are shorter without their counters, so that
// "fast_run1" and "fast_run2" are repeats.
func (k declaredKey) reducedLabels(buckets []*bucket) map[*origin]record.Value {
	var origins []*origin
	var labels []names.Label
	for _, b := range buckets {
		for _, from := range b.members() {
			if text := from.hiddenValue(k.name).String(); text != "" {
				origins = append(origins, from)
				labels = append(labels, names.Label{Text: text, Config: b.config})
			}
		}
	}

	reduced := map[*origin]record.Value{}
	for i, text := range names.Reduce(labels) {
		if text != labels[i].Text {
			reduced[origins[i]] = record.Text(text)
		}
	}
	return reduced
}

func allMembers(buckets []*bucket) []*origin {
	return slices.Concat(lists.Map(buckets, (*bucket).members)...)
}

// differsWithinRun reports whether two records of one run differ in a key, which would then tear it apart.
func differsWithinRun(members []*origin, key string) bool {
	valueOf := map[string]string{}
	for _, from := range members {
		value := from.hiddenValue(key).String()
		other, seen := valueOf[from.runName()]
		if seen && other != value && from.Run != "" {
			return true
		}
		valueOf[from.runName()] = value
	}
	return false
}
