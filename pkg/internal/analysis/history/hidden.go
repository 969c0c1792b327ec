package history

import (
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A hiddenKey is outside the config, and may yet tell series apart.
type hiddenKey struct {
	name    string
	valueOf func(*entry) record.Value
	// isInPath says that someone filed the results by it.
	isInPath bool
}

// divide parts the setups by the keys outside their configs whose values stand side by side.
func (t *timeline) divide(setups []*setup) []*setup {
	var found []string
	for _, key := range slices.Concat(t.keysInMeta(), t.keysInPaths()) {
		isChosen := slices.Contains(t.options.Also, key.name)
		divides := func(s *setup) bool { return t.standsSideBySide(key, s) }
		if slices.Contains(t.options.Ignore, key.name) || (!isChosen && !slices.ContainsFunc(setups, divides)) {
			continue
		}

		setups = slices.Concat(lists.Map(setups, key.divide)...)
		if !isChosen {
			found = append(found, key.name)
		}
	}

	if len(found) > 0 {
		t.inform("the series were split by %s, of which several values were measured side by side; "+
			"undo that with `--ignore %s`", phrase.List(found, maxExamples), phrase.ShellWord(found[0]))
	}
	return setups
}

func (t *timeline) standsSideBySide(key hiddenKey, s *setup) bool {
	c := courseOf(s.runs, func(e *entry) string { return key.valueOf(e).String() })
	if c.values < 2 || !c.isLasting() {
		return false
	}

	// Where each run has a point of its own, values that stand side by side can only take turns.
	takesTurns := c.returns >= minSegment && (key.isInPath || !t.isKeyed)
	return c.shared >= 2 || takesTurns
}

func (k hiddenKey) divide(s *setup) []*setup {
	parts := lists.Partition(s.runs, func(e *entry) string { return k.valueOf(e).String() })
	return lists.Map(parts, func(same []*entry) *setup {
		config := slices.Clone(s.config)
		config.Set(k.name, k.valueOf(same[0]))
		return &setup{config: config, runs: same}
	})
}

// keysInMeta returns the keys that the producer wrote as settings or labels, and those that the user named.
func (t *timeline) keysInMeta() []hiddenKey {
	var keys []hiddenKey
	for _, name := range slices.Sorted(maps.Keys(t.namesCommit)) {
		role := t.roles[name]
		isDeclared := settings.IsSetting(role) || role == record.RoleLabel
		mayDivide := isDeclared && name != t.by && !tellsOnlyWhichRun(name) && !names.IsSeed(name)
		if mayDivide || slices.Contains(t.options.Also, name) {
			keys = append(keys, hiddenKey{name: name, valueOf: func(e *entry) record.Value { return e.meta.Get(name) }})
		}
	}
	return keys
}

// keysInPaths returns what may be settings in the names of files and folders.
func (t *timeline) keysInPaths() []hiddenKey {
	paths := lists.Distinct(lists.Map(t.runs, func(e *entry) string { return e.source }))
	if len(paths) < 2 {
		return nil
	}

	masked := t.maskPoints(paths)
	findings := names.Find([]names.Group{{Paths: lists.Distinct(masked)}}, names.Options{})
	found := map[string]record.Fields{}
	for i, path := range paths {
		// The words that are too little evidence for bx-group count too, since the points add their own.
		inFolders, inFile := findings.Doubts(masked[i])
		own := slices.Clone(findings.Settings(masked[i]))
		own.Set("dir_part", record.Text(inFolders))
		own.Set("file_part", record.Text(inFile))
		found[path] = own
	}

	return lists.Map(slices.Concat(findings.Keys, []string{"dir_part", "file_part"}), func(name string) hiddenKey {
		valueOf := func(e *entry) record.Value { return found[e.source].Get(name) }
		return hiddenKey{name: name, valueOf: valueOf, isInPath: true}
	})
}

// maskPoints gives the paths one name in place of those of their points, in which "b100" might pass for a GPU.
func (t *timeline) maskPoints(paths []string) []string {
	// This is a name that tells package names nothing.
	const mask = "run0"

	nameOf := pointNames(paths)
	if nameOf == nil || !courseOf(t.runs, func(e *entry) string { return nameOf[e.source] }).followsPoints() {
		return paths
	}

	return lists.Map(paths, func(path string) string {
		parts := splitPath(path)
		if i := slices.Index(parts, nameOf[path]); i >= 0 {
			parts[i] = mask
		}
		return strings.Join(parts, "/")
	})
}
