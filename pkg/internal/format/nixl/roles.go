package nixl

import "bx/pkg/record"

// configRoles tell later stages what the keys of a run's config mean.
var configRoles = record.Roles{
	{Key: "case", Value: record.RoleCase},
	{Key: "node", Value: record.RolePlacement},
	{Key: "phase", Value: record.RolePhase},
	{Key: "rank", Value: record.RolePeer},
}

// metaRoles do the same for its meta. A label or tag is among the benchmark's arguments, if anywhere.
var metaRoles = record.Roles{
	{Key: "slurm_job", Value: record.RolePerRun},
	{Key: "label", Value: record.RoleLabel},
	{Key: "tag", Value: record.RoleLabel},
}

// rolesOf returns the roles of the keys that a run has.
func rolesOf(run *record.Run) record.Roles {
	roles := make(record.Roles, 0, len(configRoles)+len(metaRoles))
	roles = appendRoles(roles, run.Config, configRoles)
	return appendRoles(roles, run.Meta, metaRoles)
}

func appendRoles(roles record.Roles, fields record.Fields, table record.Roles) record.Roles {
	for _, field := range fields {
		role, known := table.Lookup(field.Key)
		if known {
			roles.Set(field.Key, role)
		}
	}
	return roles
}
