package settings

import (
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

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
	var merged record.Roles
	for _, item := range items {
		for _, entry := range rolesOf(item) {
			merged.Set(entry.Key, entry.Value)
		}
	}
	return merged
}

// RolesOf returns the roles of those keys that the configuration has.
func RolesOf(config record.Fields, roles record.Roles) record.Roles {
	var kept record.Roles
	for _, field := range config {
		role, declared := roles.Lookup(field.Key)
		if declared {
			kept.Set(field.Key, role)
		}
	}
	return kept
}

// WithoutRole returns a copy of the configuration that lacks the keys with the role.
func WithoutRole(config record.Fields, roles record.Roles, role string) record.Fields {
	return lists.Filter(config, func(field setting) bool {
		return roles.Get(field.Key) != role
	})
}

// IsSetting reports whether a key with this role is one that the producer wrote as a setting.
func IsSetting(role string) bool {
	isWork := role == record.RoleWorkload || role == record.RoleSize
	return role == record.RoleSetting || role == record.RoleLoad || isWork
}
