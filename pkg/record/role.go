package record

// Roles says what some keys of a record's config or meta mean. The reader that
// knows the format declares them, so that later stages need not know key names.
// Most keys have no role.
type Roles = Map[string]

// The roles that a key can have. Later releases may add more.
const (
	// RolePeer marks a key whose values should all perform alike, as the ranks of a job do.
	RolePeer = "peer"
	// RolePlacement marks a key that tells where a peer ran, such as its node.
	RolePlacement = "placement"
	// RolePhase marks a key that divides one run into stages, which may be unlike.
	RolePhase = "phase"
	// RoleCase marks a key whose values are meant to be compared side by side.
	RoleCase = "case"
	// RolePath marks a key whose value is the path of a folder.
	RolePath = "path"
	// RolePerRun marks a key that differs between true repeats, such as a job's number.
	RolePerRun = "per-run"
	// RoleLabel marks a key that names a run, unless several runs share one value.
	RoleLabel = "label"
	// RoleAxisType marks a key that says in a word what this point of the axis is.
	RoleAxisType = "axis-type"
	// RoleAxisRate marks a key that holds the rate, per second, that was measured at
	// this point of the axis. It differs between true repeats.
	RoleAxisRate = "axis-rate"
)
