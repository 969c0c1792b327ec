package history

import (
	"slices"

	"bx/pkg/internal/base/words"
	"bx/pkg/internal/input/plain"
)

// This file tells what the name of a key says of it. These are the names that people give their own columns.

// commitKey is the key that names a point unless the user chooses another.
const commitKey = "commit"

// Every run's meta has these keys.
const (
	dirKey  = "dir"
	fileKey = "file"
)

// shortHashLength is how many digits git shows of a hash.
const shortHashLength = 7

var (
	commitWords = words.NewSet("commit sha revision rev githash changeset")
	// besideCommit may stand with one of those, as in "git_commit_id". Any other word, as in
	// "commit_date" or "model_revision", makes the key something else.
	besideCommit = words.NewSet("git id hash short head build github ci info 1")

	buildWords  = words.NewSet("build pipeline changelist")
	ciWords     = words.NewSet("ci github workflow")
	besideBuild = words.NewSet("ci github gitlab jenkins buildkite circle id iid no nr num number")

	// remarkWords name what is said about a commit. Its values may come back, as an author does.
	remarkWords = words.NewSet("author committer message msg subject url link email")
	// stageWords name what a project, or the machine that measures it, goes through in time.
	stageWords = words.NewSet(`version ver release tag commit sha revision rev hash build date day night
		timestamp branch pr host hostname machine runner node cpu os kernel driver image compiler toolchain
		python go rust rustc gcc clang llvm java jdk nodejs cuda torch gomaxprocs`)
	// namingWords name what was measured, or the work that it did.
	namingWords = words.NewSet("name benchmark bench test case scenario metric model dataset workload size")

	// sequenceWords name the keys whose values rise with time.
	sequenceWords = words.NewSet("version release tag date day night")

	unitWords = words.NewSet("unit units")
)

func isCommitKey(key string) bool {
	name := words.Split(key)
	return consistsOf(name, commitWords, besideCommit) || slices.Equal(name, []string{"git", "hash"})
}

func isBuildKey(key string) bool {
	name := words.Split(key)
	isRunNumber := slices.Contains(name, "run") && slices.Contains(name, "number") && ciWords.HasAny(name)
	return consistsOf(name, buildWords, besideBuild) || isRunNumber
}

func isSequenceKey(key string) bool { return sequenceWords.HasAny(words.Split(key)) }

func isUnitKey(key string) bool { return consistsOf(words.Split(key), unitWords, nil) }

// consistsOf reports whether a name has one of the main words, and besides them only the others.
func consistsOf(name []string, main, others words.Set) bool {
	isForeign := func(word string) bool { return !main[word] && !others[word] }
	return main.HasAny(name) && !slices.ContainsFunc(name, isForeign)
}

// tellsOnlyWhichRun reports whether a key differs from run to run by its nature.
func tellsOnlyWhichRun(key string) bool {
	return key == dirKey || key == fileKey || plain.IsPerRun(key)
}
