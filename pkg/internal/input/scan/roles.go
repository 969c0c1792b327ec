package scan

import (
	"cmp"
	"slices"

	"bx/pkg/record"
)

// fullRoles returns the roles of the keys that a run has, in the order of those keys.
//
// A reader declares the roles of its format's keys. Users name keys too, through
// --set, --path, columns and a tool's labels, and a few such names have a role by
// convention.
func fullRoles(run *record.Run) record.Roles {
	// A server may have hundreds of settings, too many to search a list for each. Of two roles, the first stands.
	var declared map[string]string
	if len(run.Roles) > 0 {
		declared = make(map[string]string, len(run.Roles))
	}
	for _, entry := range slices.Backward(run.Roles) {
		declared[entry.Key] = entry.Value
	}

	var roles record.Roles
	for _, field := range run.Config {
		role := cmp.Or(declared[field.Key], ConfigRole(field.Key))
		if role != "" && !field.Value.Absent() {
			roles.Set(field.Key, role)
		}
	}

	ofConfig := roles
	for _, field := range run.Meta {
		role := cmp.Or(declared[field.Key], MetaRole(field.Key))
		if role != "" && !field.Value.Absent() && ofConfig.Get(field.Key) == "" {
			roles = append(roles, record.Entry[string]{Key: field.Key, Value: role})
		}
	}
	return roles
}

// ConfigRole returns the role of a setting that a user named, or "".
func ConfigRole(key string) string {
	switch key {
	case "case":
		return record.RoleCase
	case "sweep":
		return record.RolePath
	case "rank":
		return record.RolePeer
	}
	return ""
}

// MetaRole returns the role of a label that a user gave to a tool,
// as with vLLM's --metadata slurm_job=17, or "".
func MetaRole(key string) string {
	switch key {
	case "test_name", "label", "tag", "attack":
		return record.RoleLabel
	case "episode", "slurm_job", "operations", "failed_operations":
		return record.RolePerRun
	}
	return ""
}
