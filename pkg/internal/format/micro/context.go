package micro

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// circumstanceKey matches the keys that say where a benchmark ran, or from which code it was built.
var circumstanceKey = parse.NewPattern(`(?i)(?:^|[^a-z])(?:host|hostname|node|machine|runner|user|os|kernel|` +
	`cpus|scaling|aslr|version|commit|git|sha|rev|revision|branch|build)(?:$|[^a-z])`)

// keepContext keeps a block in which the tool and its user describe a run, less the
// keys in except. Circumstances get no role, so that they warn and do not split.
// All else is a setting.
func keepContext(run *scan.Draft, block jsondoc.Node, except ...string) {
	for key, value := range block.Members() {
		if !circumstanceKey().MatchString(key) || value.IsObject() {
			continue
		}
		if !slices.Contains(except, key) && !differsInEachRun(key, value) {
			scan.AddLabel(&run.Meta, key, scan.Setting(value))
		}
	}
	run.KeepSettings("", block, except...)
}

// differsInEachRun finds what names a run, such as build_id. A host names a place, and is worth a warning.
func differsInEachRun(key string, value jsondoc.Node) bool {
	return !strings.Contains(strings.ToLower(key), "host") && scan.NamesRun(key, value.Text())
}
