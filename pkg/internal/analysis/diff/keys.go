package diff

import (
	"cmp"
	"strings"

	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/words"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// A keyKind is what a key in which two sides differ is about.
type keyKind int

const (
	// subjectKey is what may be under test, such as a version, a model or a server's setting.
	subjectKey keyKind = iota
	statusKey
	loadKey
	workloadKey
)

// These vocabularies serve the keys that people name themselves.
var (
	loadWords = words.NewSet(`concurrency concurrent conc rate qps rps load users vus clients connections conns
		threads nthreads workers jobs batch batchsize bs requests prompts
		iodepth qd numjobs parallelism gomaxprocs streams producers consumers`)
	workloadWords = words.NewSet(`size len length isl osl seqlen ctx tokens input inputs payload rows data
		scale sf resolution elements items records`)
	// inputWords make a workload even of a constant that has a unit, such as payload_bytes.
	inputWords = words.NewSet("payload input message msg request record object value")
	// subjectWords outweigh those two, as in "model_size" and "tp_size".
	subjectWords = words.NewSet(`version ver v commit sha revision rev branch build release model engine server
		tp dp pp ep cp parallel world cache pool heap buffer page block prefill batched graph mem memory
		binary code learning format type dtype dir generator host hostname machine runner tool path url`)
	// dataWords outweigh even those, as in "dataset_version".
	dataWords = words.NewSet("dataset datasets workload scenario")
	// shortWorkloadKeys count only as a whole key.
	shortWorkloadKeys = words.NewSet("n in out")
)

// A keyGuide tells what the keys of two stats are about.
type keyGuide struct {
	base, other           *record.Stat
	baseRoles, otherRoles settings.IndexedMap[string]
}

func newKeyGuide(base, other *record.Stat) keyGuide {
	return keyGuide{
		base:       base,
		other:      other,
		baseRoles:  settings.Indexed(base.Roles),
		otherRoles: settings.Indexed(other.Roles),
	}
}

// roleOf returns the role that either side gives to a key.
func (g keyGuide) roleOf(key string) string {
	return cmp.Or(g.otherRoles.Get(key), g.baseRoles.Get(key))
}

func (g keyGuide) kindOf(key string) keyKind {
	return kindOfKey(key, g.roleOf(key), key == g.base.Axis || key == g.other.Axis)
}

// kindOfKey goes by a key's role, or else by its name, or by its being the axis.
func kindOfKey(key, role string, isAxis bool) keyKind {
	switch role {
	case record.RoleLoad:
		return loadKey
	case record.RoleWorkload, record.RoleSize, record.RoleLength:
		return workloadKey
	case "", record.RoleSetting, record.RoleFromName:
		return kindByName(key, isAxis)
	}
	return subjectKey
}

func kindByName(key string, isAxis bool) keyKind {
	name := words.Split(key)
	switch {
	case outcome.IsStatusKey(key):
		return statusKey
	case dataWords.HasAny(name):
		return workloadKey
	case subjectWords.HasAny(name):
		return subjectKey
	case loadWords.HasAny(name):
		return loadKey
	case workloadWords.HasAny(name) || shortWorkloadKeys[strings.ToLower(key)]:
		return workloadKey
	case isAxis:
		return loadKey
	}
	return subjectKey
}

// namesRun reports whether a key is expected to differ between any two runs.
func namesRun(key, role string) bool {
	if role == record.RolePerRun || role == record.RoleAxisRate {
		return true
	}
	return key == "dir" || key == "file" || plain.IsPerRun(key)
}
