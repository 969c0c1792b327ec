package generic

import (
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
)

// Paths returns the format that reads any JSON value by the gjson paths in the
// options. The user has chosen it, so it has no Match.
func Paths(options Options) scan.Format {
	configs := lists.Map(options.Configs, parseNamedPath)
	metrics := lists.Map(options.Metrics, parseNamedPath)

	newReader := func(in *scan.Input) scan.DocumentReader {
		r := &pathReader{
			in:        in,
			converter: newConverter(in, options),
			each:      options.Each,
			configs:   configs,
			metrics:   metrics,
		}
		return r.read
	}
	return scan.Format{Name: jsonName, JSON: &scan.JSON{NewReader: newReader}}
}

// A namedPath says where to find a setting or a metric, and what to call it.
type namedPath struct {
	name string
	path string
}

// parseNamedPath reads "NAME=PATH", or a name that is its own path.
func parseNamedPath(entry string) namedPath {
	name, path, found := strings.Cut(entry, "=")
	if !found {
		path = name
	}
	return namedPath{name: name, path: path}
}

// A pathReader reads the documents of one file.
type pathReader struct {
	in        *scan.Input
	converter *converter
	each      string
	configs   []namedPath
	metrics   []namedPath
}

func (r *pathReader) read(doc scan.Document) error {
	defer r.converter.noteDoubts(r.in)

	items := []jsondoc.Node{doc.Node}
	if r.each != "" {
		items = elementsOf(doc.Get(r.each))
	}
	if len(items) == 0 {
		return scan.NotResult("--each " + r.each + " finds nothing in it")
	}

	var withoutNumbers []int
	for i, item := range items {
		run := r.newRun(element{Node: item, document: doc.Node})
		if run.HasAnyMetric() || run.Failed() {
			r.in.EmitDraft(run)
		} else {
			withoutNumbers = append(withoutNumbers, i+1)
		}
	}

	if len(withoutNumbers) == len(items) {
		return scan.NotResult("the paths find no number in it")
	}
	for _, position := range withoutNumbers {
		r.in.Problem(doc.Line, "element %d of %s has no number at the paths given", position, r.each)
	}
	return nil
}

// elementsOf lists an object's values, or an array's elements with arrays among them opened.
func elementsOf(node jsondoc.Node) []jsondoc.Node {
	var elements []jsondoc.Node
	for _, value := range node.Members() {
		elements = append(elements, value)
	}
	for _, item := range node.Items() {
		if item.IsArray() {
			elements = append(elements, elementsOf(item)...)
		} else {
			elements = append(elements, item)
		}
	}
	return elements
}

// An element is the part of a document that gives one run.
type element struct {
	jsondoc.Node
	document jsondoc.Node
}

// find follows a path in the element or else in the whole document, where shared settings stand.
func (e element) find(path string) jsondoc.Node {
	if e.Has(path) {
		return e.Get(path)
	}
	return e.document.Get(path)
}

func (r *pathReader) newRun(item element) *scan.Draft {
	run := r.in.NewDraft()

	// Without --metric, the element is read as a plain record.
	if len(r.metrics) == 0 {
		_ = r.converter.Object(item.Node, &run.Run) // the caller reports a run without metrics
	}
	for _, config := range r.configs {
		r.addConfig(run, config, item.find(config.path))
	}
	for _, metric := range r.metrics {
		r.addMetric(run, metric, item.find(metric.path))
	}
	return run
}

func (r *pathReader) addConfig(run *scan.Draft, config namedPath, value jsondoc.Node) {
	if !value.Exists() {
		r.in.Sink.Note("--config " + config.name + ": " + config.path + " finds nothing in some records")
	}

	// Read as a plain record, the element has this field already, under its path.
	run.Config = run.Config.Without(config.path)
	run.Metrics = run.Metrics.Without(config.path)
	run.Meta = run.Meta.Without(config.path)
	run.Config.Set(config.name, scan.Setting(value))
}

// addMetric takes a number, or a list of numbers as repeats.
func (r *pathReader) addMetric(run *scan.Draft, metric namedPath, value jsondoc.Node) {
	name, unit := plain.SplitUnit(metric.name)
	if value.IsArray() {
		run.AddRepeats(name, scan.Numbers(value), unit)
	} else {
		run.AddMetric(name, value.Number(), unit)
	}

	if !run.HasMetric(name) {
		r.in.Sink.Note("--metric " + name + ": " + metric.path + " finds no number in some records")
	}
}
