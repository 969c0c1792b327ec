package group

import (
	"slices"
	"strings"

	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// addRoles takes the roles that one run declares. So that the order of the runs
// does not matter, the keys are kept sorted, and where runs disagree about a key
// the role that sorts last stands.
func (b *bucket) addRoles(declared record.Roles) {
	for _, entry := range declared {
		if entry.Value <= b.roles.Get(entry.Key) {
			continue
		}

		b.roles.Set(interned(entry.Key), interned(entry.Value))
		slices.SortFunc(b.roles, func(x, y record.Entry[string]) int { return strings.Compare(x.Key, y.Key) })
	}
}

// hiddenWithRole returns a row's value of the hidden key that has the role. It is absent if there is none.
func (b *bucket) hiddenWithRole(row int, role string) record.Value {
	for _, entry := range b.roles {
		if entry.Value == role {
			return b.origins[row].hidden.Get(entry.Key)
		}
	}
	return record.Value{}
}

// differsBetweenRepeats reports whether a key is expected to differ even between true repeats.
func (b *bucket) differsBetweenRepeats(key string) bool {
	role := b.roles.Get(key)
	if role == record.RolePerRun || role == record.RoleAxisRate {
		return true
	}
	return key == fileKey || plain.IsPerRun(key)
}
