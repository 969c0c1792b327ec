package history

import (
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
)

// This file finds the part of a path that names a night or a build, as in "nightly/2026-03-01/sort.json".

var (
	// dateFolders is a date that is spread over folders.
	dateFolders = parse.NewPattern(`(^|/)((?:19|20)\d\d)/([01]\d)/([0-3]\d)\b`)
	// extensions start with a letter, unlike the parts of a version.
	extensions = parse.NewPattern(`(?:\.[A-Za-z]\w*)+$`)
)

// namesInPaths returns the name of each file's point, or nil if the files are not one or more for each point.
func (t *timeline) namesInPaths() map[string]string {
	if t.anyFileSpansDays() {
		return nil
	}

	sourceOf := func(e *entry) string { return e.source }
	sources := lists.Distinct(lists.Map(slices.Concat(t.runs, t.failed), sourceOf))
	if names := pointNames(sources); names != nil {
		return names
	}

	// Names that say nothing still tell jobs apart, if there are times to order them by.
	if len(sources) < minPoints || !t.hasSeveralTimes() {
		return nil
	}
	folder := settings.CommonFolder(sources)
	names := map[string]string{}
	for _, source := range sources {
		names[source] = strings.TrimPrefix(source, folder)
	}
	t.isKeyed = false
	return names
}

// anyFileSpansDays reports whether some file is a history in itself, and not the result of one job.
func (t *timeline) anyFileSpansDays() bool {
	firstTime := map[string]int64{}
	for _, e := range t.runs {
		if e.micros == 0 {
			continue
		}

		first, seen := firstTime[e.source]
		if !seen {
			firstTime[e.source] = e.micros
		} else if max(e.micros-first, first-e.micros) >= day.Microseconds() {
			return true
		}
	}
	return false
}

// pointNames returns, for each path, its part at the level of folders that names points. That is the outermost
// level with enough dates, numbers or hashes, or else the one with the most. It is nil if no level has any.
func pointNames(sources []string) map[string]string {
	parts := lists.Map(sources, splitPath)

	var best map[string]string
	mostNames := 1
	for level := 0; mostNames < minPoints; level++ {
		if len(parts) == 0 || slices.ContainsFunc(parts, func(own []string) bool { return level >= len(own) }) {
			break
		}

		names := namesAtLevel(lists.Map(parts, func(own []string) string { return own[level] }))
		count := len(lists.Distinct(names))
		if count <= mostNames {
			continue
		}

		mostNames = count
		best = map[string]string{}
		for i, source := range sources {
			best[source] = names[i]
		}
	}
	return best
}

// namesAtLevel returns what names a point in each of the parts, or nil if they name none.
func namesAtLevel(parts []string) []string {
	// Only the date is taken, so that "linux-2026-03-01" and "mac-2026-03-01" are one point.
	dates := lists.Map(parts, func(part string) string {
		text, _ := findDate(part)
		return text
	})
	distinct := lists.Distinct(parts)
	isNumbered := rankByNumber(distinct) != nil

	switch {
	case !slices.Contains(dates, "") && !isNumbered:
		return dates
	case isNumbered || !slices.ContainsFunc(distinct, func(part string) bool { return !hash().MatchString(part) }):
		return parts
	}
	return nil
}

// splitPath returns the names in a path, without the file's extensions. A "!" leads into an archive.
func splitPath(source string) []string {
	source = dateFolders().ReplaceAllString(source, "$1$2-$3-$4")
	folder, file := path.Split(source)
	source = folder + extensions().ReplaceAllString(file, "")
	return strings.FieldsFunc(source, func(r rune) bool { return r == '/' || r == '!' })
}
