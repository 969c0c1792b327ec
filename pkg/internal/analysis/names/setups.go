package names

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// folderID returns the words of the file's folder at a level, or "" if it lies less deep.
// Levels count from the outermost folder, and pass over the folders without words.
func (f *file) folderID(level int) string {
	if level >= len(f.folders) {
		return ""
	}
	return f.folders[level].id
}

// above identifies the folders above a level.
func (f *file) above(level int) string {
	var path strings.Builder
	path.WriteString(f.format)
	for _, folder := range f.folders[:min(level, len(f.folders))] {
		path.WriteString("/" + folder.id)
	}
	return path.String()
}

// readFolders sets the words of each file's folders, and returns the most levels that any has.
func (t *tree) readFolders() (levels int) {
	phrases := map[*name]phrase{}
	for _, f := range t.files {
		for _, n := range f.names {
			if n.isFile {
				continue
			}

			p, known := phrases[n]
			if !known {
				p = phraseOf(n, nil)
				phrases[n] = p
			}
			if p.id != "" {
				f.folders = append(f.folders, p)
			}
		}
		levels = max(levels, len(f.folders))
	}
	return levels
}

// A setupLevel is one level of folders whose names are setups.
type setupLevel struct {
	level int
	// values holds the setup of each file that has one at this level.
	values map[*file]string
}

// takeSetups takes the names of the folders that tell apart the files of some group, and returns their keys.
// It leaves the groups divided by those folders.
func (t *tree) takeSetups() []string {
	var levels []setupLevel
	for level := range t.readFolders() {
		values := t.setupsAt(level)
		if len(values) == 0 {
			continue
		}
		levels = append(levels, setupLevel{level: level, values: values})
		t.divide(func(f *file) string { return values[f] })
	}

	wanted := t.takeWantedSetups()
	if t.keepIfTheySeparate(wanted, joinLevels(levels).values) {
		return wanted
	}
	if len(levels) == 0 {
		return nil
	}
	if !areAligned(levels) {
		levels = []setupLevel{joinLevels(levels)}
	}

	var keys []string
	for i, level := range levels {
		key := t.freeWordKey(setupKey(i))
		if t.isIgnored(key) {
			continue
		}
		for f, value := range level.values {
			f.settings.Set(key, wordValue(value))
		}
		keys = append(keys, key)
	}
	return keys
}

func setupKey(index int) string {
	if index == 0 {
		return SetupKey
	}
	return SetupKey + "_" + strconv.Itoa(index+1)
}

// setupsAt returns the setup of each file at a level, or nothing if the folders there are no setups.
func (t *tree) setupsAt(level int) map[*file]string {
	idOf := func(f *file) string { return f.folderID(level) }
	divided := lists.Filter(t.groups, func(files []*file) bool { return differ(files, idOf) })
	if len(divided) == 0 {
		return nil
	}

	held := map[string]int{}
	for _, f := range t.files {
		held[f.above(level+1)]++
	}
	isSetup := func(f *file) bool {
		return idOf(f) != "" && (f.folders[level].evidence || held[f.above(level+1)] > 1)
	}

	// The folders beside a setup are setups too, and so are folders of the same name elsewhere.
	parents := map[string]bool{}
	ids := map[string]bool{}
	for _, files := range divided {
		if !slices.ContainsFunc(files, isSetup) {
			continue
		}
		for _, f := range files {
			parents[f.above(level)] = true
			ids[f.format+"/"+idOf(f)] = true
		}
	}
	members := lists.Filter(t.files, func(f *file) bool {
		return idOf(f) != "" && (parents[f.above(level)] || ids[f.format+"/"+idOf(f)])
	})

	texts := spellings(lists.Map(members, func(f *file) phrase { return f.folders[level] }))
	values := map[*file]string{}
	for _, f := range members {
		values[f] = texts[idOf(f)]
	}
	return values
}

// divide parts each group by a value, and drops the parts that have one file.
func (t *tree) divide(value func(*file) string) {
	var divided [][]*file
	for _, files := range t.groups {
		for _, part := range lists.Partition(files, value) {
			if len(part) > 1 {
				divided = append(divided, part)
			}
		}
	}
	t.groups = divided
}

// areAligned reports whether the same files have a setup at every level.
func areAligned(levels []setupLevel) bool {
	for _, level := range levels[1:] {
		if len(level.values) != len(levels[0].values) {
			return false
		}
		for f := range level.values {
			if levels[0].values[f] == "" {
				return false
			}
		}
	}
	return true
}

// joinLevels makes one setup, such as "new/fast", of each file's folders.
func joinLevels(levels []setupLevel) setupLevel {
	joined := setupLevel{values: map[*file]string{}}
	for _, level := range levels {
		for f, value := range level.values {
			joined.values[f] = strings.TrimPrefix(joined.values[f]+"/"+value, "/")
		}
	}
	return joined
}

// freeWordKey returns the key, with a prefix if some file has that key already.
func (t *tree) freeWordKey(key string) string {
	isInUse := func(f *file) bool { return !f.config.Get(key).Absent() || !f.settings.Get(key).Absent() }
	if slices.ContainsFunc(t.files, isInUse) {
		return "named_" + key
	}
	return key
}

// wordValue makes a setting of words. A folder named "unknown" must not become a missing value.
func wordValue(text string) record.Value {
	value := record.Text(text)
	if value.Absent() && text != "" {
		return record.Text("(" + text + ")")
	}
	return value
}
