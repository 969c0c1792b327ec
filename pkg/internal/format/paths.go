package format

import (
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A selection reads any JSON by the gjson paths that the user gave.
type selection struct {
	each             string
	configs, metrics []namedPath
}

type namedPath struct{ name, path string }

func namedPaths(specs []string) []namedPath {
	paths := make([]namedPath, len(specs))
	for i, spec := range specs {
		name, path, found := strings.Cut(spec, "=")
		if !found {
			path = name
		}
		paths[i] = namedPath{name, path}
	}
	return paths
}

// newSelection returns nil if the options name no path.
func newSelection(options Options) *selection {
	if options.Each == "" && len(options.Metrics) == 0 && !slices.ContainsFunc(options.Configs, func(s string) bool { return strings.Contains(s, "=") }) {
		return nil
	}
	return &selection{options.Each, namedPaths(options.Configs), namedPaths(options.Metrics)}
}

func (s *selection) read(in *input, doc jsondoc.Node) error {
	items := []jsondoc.Node{doc}
	if s.each != "" {
		if items = elements(doc.Get(s.each)); len(items) == 0 {
			return scan.NotResult("--each " + s.each + " finds nothing in it")
		}
	}
	var empty []int
	for i, item := range items {
		run := s.run(in, doc, item)
		if len(run.Metrics) == 0 && !run.Failed() {
			empty = append(empty, i+1)
			continue
		}
		in.Emit(run)
	}
	if len(empty) == len(items) {
		return scan.NotResult("the paths find no number in it")
	}
	for _, position := range empty {
		in.Problem(in.line, "element %d of %s has no number at the paths given", position, s.each)
	}
	return nil
}

// elements lists an array, with arrays within it opened, or an object's values.
func elements(node jsondoc.Node) (items []jsondoc.Node) {
	for _, item := range node.Items() {
		if item.IsArray() {
			items = append(items, elements(item)...)
		} else {
			items = append(items, item)
		}
	}
	for _, value := range node.Members() {
		items = append(items, value)
	}
	return items
}

func (s *selection) run(in *input, doc, item jsondoc.Node) *record.Run {
	run := &record.Run{}
	// A path that the element lacks is looked up in the whole document.
	find := func(path string) jsondoc.Node {
		if item.Has(path) {
			return item.Get(path)
		}
		return doc.Get(path)
	}
	if len(s.metrics) == 0 {
		_ = in.converter.Object(item, run) // the caller reports a run without metrics
	}
	for _, c := range s.configs {
		value := find(c.path)
		if !value.Exists() {
			in.Sink.Note("--config " + c.name + ": " + c.path + " finds nothing in some records")
		}
		run.Config, run.Metrics = run.Config.Without(c.path), run.Metrics.Without(c.path)
		run.Config.Set(c.name, scan.Setting(value))
	}
	for _, m := range s.metrics {
		name, unit := plain.SplitUnit(m.name)
		if value := find(m.path); value.IsArray() {
			addRepeats(run, name, numbersOf(value), unit)
		} else {
			run.AddMetric(name, value.Number(), unit)
		}
		if _, found := run.Metrics.Lookup(name); !found {
			in.Sink.Note("--metric " + name + ": " + m.path + " finds no number in some records")
		}
	}
	return run
}
