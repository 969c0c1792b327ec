package record

import (
	"slices"
	"strings"
)

// upgrade fills in the optional fields that a record lacks because an earlier
// release saved it. It is the only place that draws meaning from the name of a
// format or a key, or from the wording of a message. The names and wordings
// here are those of saved records, so they never change.
func upgrade(rec Record) {
	switch rec := rec.(type) {
	case *Run:
		upgradeRun(rec)
	case *Group:
		isNIXL := slices.ContainsFunc(rec.Values, func(e Entry[Series]) bool { return isNIXLMetric(e.Key) })
		upgradeRoles(&rec.Roles, rec.Config, isNIXL)
		upgradeFlags(rec.Flags)
	case *Stat:
		upgradeRoles(&rec.Roles, rec.Config, isNIXLMetric(rec.Metric))
		upgradeFlags(rec.Flags)
		upgradeDropped(rec.Dropped)
	case *Diff:
		upgradeRoles(&rec.Roles, rec.Config, isNIXLMetric(rec.Metric))
		upgradeFlags(rec.Flags)
	case *Fit:
		upgradeRoles(&rec.Roles, rec.Config, isNIXLMetric(rec.Y))
		upgradeFlags(rec.Flags)
	}
}

// These are the roles that keys had by their names alone.
var (
	savedConfigRoles = Roles{{"case", RoleCase}, {"sweep", RolePath}}
	savedNIXLRoles   = Roles{{"node", RolePlacement}, {"phase", RolePhase}, {"rank", RolePeer}}
	savedMetaRoles   = Roles{
		{"step_type", RoleAxisType},
		{"step_rate", RoleAxisRate},
		{"episode", RolePerRun},
		{"slurm_job", RolePerRun},
		{"operations", RolePerRun},
		{"failed_operations", RolePerRun},
		{"test_name", RoleLabel},
		{"label", RoleLabel},
		{"tag", RoleLabel},
		{"attack", RoleLabel},
	}
)

func upgradeRun(run *Run) {
	if run.Roles != nil {
		return
	}

	isNIXL := run.Format == "nixl"
	upgradeRoles(&run.Roles, run.Config, isNIXL)
	addRoles(&run.Roles, run.Meta, savedMetaRoles)
	if isNIXL && run.Folder == "" {
		run.Folder = run.Meta.Get("dir").String()
	}
}

// isNIXLMetric recognises NIXL EP's results in the records that carry no format.
func isNIXLMetric(name string) bool {
	return strings.HasPrefix(name, "dispatch_") || strings.HasPrefix(name, "combine_")
}

func upgradeRoles(roles *Roles, config Fields, isNIXL bool) {
	if *roles != nil {
		return
	}

	addRoles(roles, config, savedConfigRoles)
	if isNIXL {
		addRoles(roles, config, savedNIXLRoles)
	}
}

// addRoles gives each of the fields the role that its name has in the table, if any.
func addRoles(roles *Roles, fields Fields, table Roles) {
	for _, field := range fields {
		role, known := table.Lookup(field.Key)
		if known {
			roles.Set(field.Key, role)
		}
	}
}

func upgradeFlags(flags []Flag) {
	for i := range flags {
		flag := &flags[i]
		if flag.Cause == "" && flag.CVWithout != nil {
			flag.Cause, _, _ = strings.Cut(flag.Message, "; without that")
		}
		if flag.Basis == "" && flag.Type == FlagMixed {
			flag.Basis = savedBasis(flag)
		}
	}
}

func savedBasis(flag *Flag) string {
	switch {
	case strings.Contains(flag.Message, "being numeric"):
		return BasisNumericSetting
	case strings.HasSuffix(flag.Fix, " phase"):
		return BasisPhases
	case strings.HasPrefix(flag.Message, "the runs fall into"):
		return BasisPlaces
	}
	return BasisKeys
}

func upgradeDropped(all []Dropped) {
	for i := range all {
		dropped := &all[i]
		if dropped.Option == "" {
			option, note, _ := strings.Cut(dropped.Reason, ",")
			dropped.Option = option
			dropped.Note = strings.TrimSpace(note)
		}
	}
}
