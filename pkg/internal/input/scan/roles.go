package scan

import "bx/pkg/record"

// fullRoles returns the roles of the keys that a run has, in the order of those keys.
//
// A reader declares the roles of its format's keys. Users name keys too, through
// --set, --path, columns and a tool's labels, and a few such names have a role by
// convention.
func fullRoles(run *record.Run) record.Roles {
	var roles record.Roles
	add := func(fields record.Fields, conventional func(key string) string) {
		for _, field := range fields {
			role, declared := run.Roles.Lookup(field.Key)
			if !declared {
				role = conventional(field.Key)
			}
			if role != "" && !field.Value.Absent() {
				roles.Set(field.Key, role)
			}
		}
	}

	add(run.Config, conventionalConfigRole)
	add(run.Meta, conventionalMetaRole)
	return roles
}

// conventionalConfigRole returns the role of a setting that a user named, or "".
func conventionalConfigRole(key string) string {
	switch key {
	case "case":
		return record.RoleCase
	case "sweep":
		return record.RolePath
	}
	return ""
}

// conventionalMetaRole returns the role of a label that a user gave to a tool,
// as with vLLM's --metadata slurm_job=17, or "".
func conventionalMetaRole(key string) string {
	switch key {
	case "test_name", "label", "tag", "attack":
		return record.RoleLabel
	case "episode", "slurm_job", "operations", "failed_operations":
		return record.RolePerRun
	}
	return ""
}
