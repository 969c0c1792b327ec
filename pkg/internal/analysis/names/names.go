// Package names finds the settings that people keep in the names of files and
// folders, such as tp in "tp2/run1.json", and tells them from what only names a
// run, such as a date or a counter.
//
// It takes the files of each configuration, and gives the settings of each file.
// A setting is taken only if it tells apart two files that would otherwise count
// as repeats. Start with [Find], and with the table of examples in the test.
// [NamesRuns] makes the same distinction among the values that a producer wrote.
package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// These are the keys of the settings that are words, and so bring no key of their own.
const (
	// SetupKey holds the name of a folder. Further levels of folders are setup_2 and so on.
	SetupKey = "setup"
	// VariantKey holds the words in which the names of files differ.
	VariantKey = "variant"
)

// A Group is the files that hold runs of one configuration.
type Group struct {
	Config record.Fields
	// Format is that of the files. Words are never carried over to files of another format.
	Format string
	// Paths are the runs' sources, each once. A file may be in several groups.
	Paths []string
	// Sweep is equal for the groups that are the points of one axis. It is "" for a group without an axis.
	Sweep string
}

// Options adjust what is taken. The zero value takes all that there is evidence for.
type Options struct {
	// IgnoreFolders and IgnoreFiles say that those names hold no settings.
	IgnoreFolders bool
	IgnoreFiles   bool
	// Ignore lists keys that do not matter.
	Ignore []string
	// Wanted lists keys to take even if they tell no files apart, because the user
	// named them or they were found among other results. A wanted setup or variant
	// needs the values that it had there.
	Wanted record.Map[[]record.Value]
	// BaseWords is [Findings.BaseWords] of those other results.
	BaseWords []string
}

// Findings are what the names tell.
type Findings struct {
	// Keys are those that some file has: setups, then the variant, then the others as they stand in the names.
	Keys []string
	// Shared holds the settings with a usual key, or written as key=value, that have one value in all the
	// paths. They tell no files apart, but may tell one side of a comparison from the other.
	Shared record.Fields

	files map[string]*file
}

// Settings returns what was taken from the path of a file, in the order of Keys.
func (f *Findings) Settings(path string) record.Fields {
	if file := f.files[path]; file != nil {
		return file.settings
	}
	return nil
}

// Doubts returns the parts of a path that may be settings, although there is too
// little evidence to take them: those of its folders, and those of its own name.
// Files that differ in one of these may not be repeats.
func (f *Findings) Doubts(path string) (ofFolders, ofFile string) {
	file := f.files[path]
	if file == nil {
		return "", ""
	}
	return file.folderDoubts, file.fileDoubts
}

// BaseWords returns the words in the names of the files whose variant is "base".
func (f *Findings) BaseWords() []string {
	var words []string
	for _, file := range f.files {
		if file.settings.Get(VariantKey).String() == baseVariant {
			words = append(words, wordsOf(file))
		}
	}
	return lists.Distinct(words)
}

// IsSetupKey reports whether a key holds the name of a folder, at any level.
func IsSetupKey(key string) bool {
	return strings.TrimRight(key, "_0123456789") == SetupKey
}

// Find compares the paths within each group. Its result does not depend on the order of groups or paths.
func Find(groups []Group, options Options) *Findings {
	t := newTree(groups, options)
	t.readValues()
	shared := t.sharedSettings()
	t.settleTokens()

	keys := t.takeKeys()
	t.compareSweepsOnUnlikeHardware(groups)
	setups := t.takeSetups()
	variant := t.takeVariant()

	findings := &Findings{Keys: slices.Concat(setups, variant, keys), Shared: shared, files: t.byPath}
	for _, f := range t.files {
		f.settings = inOrder(f.settings, findings.Keys)
		t.noteDoubts(f)
	}
	return findings
}

// readValues gives the settings the values that their names mean.
func (t *tree) readValues() {
	t.takeWantedProducts()
	t.cutDottedCounters()
	t.convertUnits(t.inRoot)
	t.convertUnits(t.belowRoot)
}

// settleTokens decides, by comparing all the names, which tokens are settings, words and names of runs.
func (t *tree) settleTokens() {
	t.passOverRoot()
	t.markRepetitions()
	t.settleLetters()
	t.settleAmounts(t.inRoot)
	t.settleAmounts(t.belowRoot)
	t.settleLoggerVersions()
	t.findSweeps()
	t.settleKeys()
}

func inOrder(settings record.Fields, keys []string) record.Fields {
	slices.SortFunc(settings, func(a, b record.Entry[record.Value]) int {
		return slices.Index(keys, a.Key) - slices.Index(keys, b.Key)
	})
	return settings
}
