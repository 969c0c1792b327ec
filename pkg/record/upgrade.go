package record

import (
	"slices"
	"strings"
)

// upgrade fills in the optional fields that a record lacks because an earlier
// release saved it. Apart from the readers, it is the only place that draws meaning
// from the name of a format or of its keys, or from the wording of a message. The
// names and wordings here are those of saved records, so they never change.
func upgrade(rec Record) {
	switch rec := rec.(type) {
	case *Run:
		upgradeRun(rec)
	case *Group:
		hasNIXLMetric := slices.ContainsFunc(rec.Values, func(e Entry[Series]) bool { return isNIXLMetric(e.Key) })
		upgradeRoles(&rec.Roles, rec.Config, hasNIXLMetric)
		upgradeFlags(rec.Flags)
	case *Stat:
		upgradeRoles(&rec.Roles, rec.Config, isNIXLMetric(rec.Metric))
		upgradeFlags(rec.Flags)
		upgradeDropped(rec.Dropped)
	case *Diff:
		// The key that parts the sides is not in the config, but has a role too.
		keys := append(slices.Clip(rec.Config), Entry[Value]{Key: rec.By})
		upgradeRoles(&rec.Roles, keys, isNIXLMetric(rec.Metric))
		upgradeFlags(rec.Flags)
	case *Fit:
		upgradeRoles(&rec.Roles, rec.Config, isNIXLMetric(rec.Y))
		upgradeFlags(rec.Flags)
	}
}

// These are the roles that keys had by their names alone.
var (
	savedConfigRoles = Roles{
		{Key: "case", Value: RoleCase},
		{Key: "sweep", Value: RolePath},
		{Key: "rank", Value: RolePeer},
	}
	savedNIXLRoles = Roles{
		{Key: "node", Value: RolePlacement},
		{Key: "phase", Value: RolePhase},
	}
	savedStepRoles = Roles{
		{Key: "load", Value: RoleLoad},
	}
	savedMetaRoles = Roles{
		{Key: "step_type", Value: RoleAxisType},
		{Key: "step_rate", Value: RoleAxisRate},
		{Key: "episode", Value: RolePerRun},
		{Key: "slurm_job", Value: RolePerRun},
		{Key: "operations", Value: RolePerRun},
		{Key: "failed_operations", Value: RolePerRun},
		{Key: "test_name", Value: RoleLabel},
		{Key: "label", Value: RoleLabel},
		{Key: "tag", Value: RoleLabel},
		{Key: "attack", Value: RoleLabel},
	}
)

func upgradeRun(run *Run) {
	if run.Roles != nil {
		return
	}

	isNIXL := run.Format == "nixl"
	upgradeRoles(&run.Roles, run.Config, isNIXL)
	if run.Step != nil {
		addRoles(&run.Roles, run.Config, savedStepRoles)
	}
	addRoles(&run.Roles, run.Meta, savedMetaRoles)
	if isNIXL && run.Folder == "" {
		run.Folder = run.Meta.Get("dir").String()
	}
}

// isNIXLMetric recognises NIXL EP's results in the records that carry no format.
// It lists every metric that the first release read from those logs.
func isNIXLMetric(name string) bool {
	switch name {
	case "bandwidth", "avg_time", "min_time", "max_time",
		"dispatch_bandwidth", "dispatch_time", "dispatch_send_time", "dispatch_recv_time", "dispatch_total_time",
		"combine_bandwidth", "combine_time", "combine_send_time", "combine_recv_time", "combine_total_time":
		return true
	}
	return false
}

// upgradeRoles gives roles to the keys of a config, unless the record declares its own.
func upgradeRoles(roles *Roles, config Fields, isNIXL bool) {
	if *roles != nil {
		return
	}

	table := savedConfigRoles
	if isNIXL {
		table = slices.Concat(table, savedNIXLRoles)
	}
	addRoles(roles, config, table)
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

// upgradeFlags fills in the cause and the basis of each flag from its wording.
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

// savedBasis tells from the wording of a mixed flag what it rests on.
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

// upgradeDropped splits each reason into its option and its note.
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
