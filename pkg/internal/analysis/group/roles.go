package group

import (
	"slices"
	"strings"

	"bx/pkg/record"
)

// addRoles takes the roles that one run declares. So that the order of the runs
// does not matter, the keys are kept sorted, and where runs disagree about a key
// the role that sorts last stands.
func (b *bucket) addRoles(declared record.Roles) {
	for _, entry := range declared {
		index, found := b.findRole(entry.Key)
		if !found {
			b.roles = slices.Insert(b.roles, index, record.Entry[string]{Key: interned(entry.Key)})
		}
		if entry.Value > b.roles[index].Value {
			b.roles[index].Value = interned(entry.Value)
		}
	}
}

// setRole gives a key a role, whatever the runs declare.
func (b *bucket) setRole(key, role string) {
	b.addRoles(record.Roles{{Key: key, Value: role}})
	index, _ := b.findRole(key)
	b.roles[index].Value = role
}

// roleOf returns the role of a key, or "".
func (b *bucket) roleOf(key string) string {
	index, found := b.findRole(key)
	if !found {
		return ""
	}
	return b.roles[index].Value
}

// findRole searches by halves, since a producer may declare hundreds of settings.
func (b *bucket) findRole(key string) (index int, found bool) {
	return slices.BinarySearchFunc(b.roles, key, func(entry record.Entry[string], key string) int {
		return strings.Compare(entry.Key, key)
	})
}

// hiddenWithRole returns a row's value of the hidden key that has the role. It is absent if there is none.
func (b *bucket) hiddenWithRole(row int, role string) record.Value {
	for _, entry := range b.roles {
		if entry.Value == role {
			return b.origins[row].hiddenValue(entry.Key)
		}
	}
	return record.Value{}
}

// differsBetweenRepeats reports whether a key is expected to differ even between true repeats.
func (d *draft) differsBetweenRepeats(key string) bool {
	role := d.roleOf(key)
	if role == record.RolePerRun || role == record.RoleAxisRate {
		return true
	}
	return key == fileKey || isPerRun(key)
}
