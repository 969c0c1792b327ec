package group

import (
	"slices"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// SharedInNames returns the settings that stand, with one value, in the names of all the files behind the stats.
// What was ignored when the runs were grouped is left out.
func SharedInNames(stats []*record.Stat) record.Fields {
	var paths, ignored []string
	for i, s := range stats {
		// The metrics of one configuration stand together, and have the same files.
		if i > 0 && slices.Equal(s.Config, stats[i-1].Config) {
			continue
		}
		if s.Grouping != nil {
			ignored = sortedSet(append(ignored, s.Grouping.Ignore...))
		}
		paths = append(paths, lists.Map(s.Runs, pathOfRef)...)
	}

	paths = lists.Filter(lists.Distinct(paths), func(path string) bool { return path != "" })
	if len(paths) == 0 {
		return nil
	}
	return names.Find([]names.Group{{Paths: paths}}, names.Options{
		IgnoreFolders: slices.Contains(ignored, dirKey),
		IgnoreFiles:   slices.Contains(ignored, fileKey),
		Ignore:        ignored,
	}).Shared
}

// pathOfRef is [rules.pathOf] for a run that has been grouped.
func pathOfRef(ref record.RunRef) string {
	switch {
	case ref.WholeFolder:
		return ancestor(ref.Source, 1) + "/" + folderFile
	case isPipe(ref.Source):
		return ""
	}
	return ref.Source
}
