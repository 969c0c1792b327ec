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
	// RoleSetting marks a key that the producer wrote as a setting. In meta, it
	// becomes config where runs that are otherwise repeats differ in it.
	RoleSetting = "setting"
	// RoleLoad marks a setting that says how much load was offered.
	RoleLoad = "load"
	// RoleWorkload marks a setting that says what work was done, such as a data set.
	RoleWorkload = "workload"
	// RoleSize marks a workload setting that is a number of bytes, such as the size of a message.
	RoleSize = "size"
	// RoleLength marks the measured size of the work, such as the mean tokens in a
	// request. It differs a little between true repeats.
	RoleLength = "length"
	// RoleFromName marks a config key that was taken from the names of files or folders.
	RoleFromName = "from-name"
)
