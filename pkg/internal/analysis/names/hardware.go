package names

import (
	"strings"

	"bx/pkg/internal/base/lists"
)

// compareSweepsOnUnlikeHardware has the words compared in all the files of a sweep, if its
// points ran on different GPUs. They would otherwise be drawn as one curve. Any other
// word may well change from point to point, as "low" and "high" do.
func (t *tree) compareSweepsOnUnlikeHardware(groups []Group) {
	onAxis := lists.Filter(groups, func(group Group) bool { return group.Sweep != "" })
	for _, points := range lists.Partition(onAxis, func(group Group) string { return group.Sweep }) {
		if len(points) < 2 {
			continue
		}

		var files []*file
		for _, point := range points {
			files = append(files, lists.Map(point.Paths, func(path string) *file { return t.byPath[path] })...)
		}
		files = lists.Filter(lists.Distinct(files), func(f *file) bool { return acceleratorsOf(f) != "" })
		if len(files) > 1 && differ(files, acceleratorsOf) {
			t.groups = append(t.groups, files)
		}
	}
}

// acceleratorsOf returns the names of the GPUs in a file's path.
func acceleratorsOf(f *file) string {
	var found []string
	for _, n := range f.names {
		for _, t := range n.tokens {
			if t.kind == word && t.evidence && accelerator().MatchString(t.text) {
				found = append(found, strings.ToLower(t.text))
			}
		}
	}
	return strings.Join(lists.Distinct(found), " ")
}
