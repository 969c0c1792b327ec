package settings

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A roleIndex holds roles for a loop over many keys.
type roleIndex = IndexedMap[string]

// KeyWithRole returns the first key that has the role, or "".
func KeyWithRole(roles record.Roles, role string) string {
	for _, entry := range roles {
		if entry.Value == role {
			return entry.Key
		}
	}
	return ""
}

// MergeRoles returns the roles that any of the items declares.
func MergeRoles[T any](items []T, rolesOf func(T) record.Roles) record.Roles {
	var merged roleIndex
	var previous record.Roles
	for _, item := range items {
		// Neighbours mostly declare the same.
		roles := rolesOf(item)
		if slices.Equal(roles, previous) {
			continue
		}

		for _, entry := range roles {
			merged.Set(entry.Key, entry.Value)
		}
		previous = roles
	}
	return merged.Entries()
}

// RolesOf returns the roles of those keys that the configuration has.
func RolesOf(config record.Fields, roles record.Roles) record.Roles {
	roleOf := Indexed(roles)

	var kept record.Roles
	for _, field := range config {
		role, declared := roleOf.Lookup(field.Key)
		if declared {
			kept = append(kept, record.Entry[string]{Key: field.Key, Value: role})
		}
	}
	return kept
}

// WithoutRole returns a copy of the configuration that lacks the keys with the role.
func WithoutRole(config record.Fields, roles record.Roles, role string) record.Fields {
	roleOf := Indexed(roles)
	return lists.Filter(config, func(field setting) bool {
		return roleOf.Get(field.Key) != role
	})
}

// IsSetting reports whether a key with this role is one that the producer wrote as a setting.
func IsSetting(role string) bool {
	isWork := role == record.RoleWorkload || role == record.RoleSize
	return role == record.RoleSetting || role == record.RoleLoad || isWork
}
