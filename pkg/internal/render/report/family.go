package report

import (
	"bytes"
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// This file decides which stats share a table, and which way round each table
// stands. stattables.go fills the tables in.

// A family is the configurations of one kind of benchmark, which share their tables.
type family struct {
	points []*dataset.Point
	// configs are the points' whole configurations. Those in points may lack the keys that no label has.
	configs []record.Fields
	// labels name the points, without the keys that are dependents.
	labels     settings.Labels
	dependents []settings.Dependent
	// measures are what was measured. The first few, which leading counts, matter most.
	measures []dataset.Measure
	leading  int

	// pivot has the key whose values stand side by side, and rows labels its rows. It is nil if there is no such key.
	pivot *dataset.Pivot
	rows  rowLabels
	// isChosen says that the user named that key.
	isChosen bool

	// hasRepeats says that some configuration has several runs.
	hasRepeats bool
	isMixed    bool
	// marksBest puts the best of the values compared in bold. In a report with grades, bold stands for Poor.
	marksBest bool
}

// newFamilies arranges points in families. columns is the key that the user wants across, or "".
func newFamilies(points []*dataset.Point, columns string) []*family {
	return lists.Map(dataset.Families(points), func(same []*dataset.Point) *family { return newFamily(same, columns) })
}

func newFamily(points []*dataset.Point, columns string) *family {
	f := &family{
		points:     points,
		configs:    lists.Map(points, func(point *dataset.Point) record.Fields { return point.Config }),
		measures:   dataset.Measures(points),
		hasRepeats: hasRepeats(points),
		isMixed:    points[0].IsMixed(),
	}

	leading := dataset.Leading(dataset.StatsOf(points))
	f.leading = len(lists.Filter(f.measures, func(m dataset.Measure) bool { return slices.Contains(leading, m.Metric) }))

	f.labels, f.dependents = settings.Concise(f.configs, f.roles(), points[0].Axis(), columns)

	f.isChosen = slices.Contains(settings.Keys(f.configs), columns)
	if f.isChosen {
		f.putAcross(columns)
	} else {
		f.putAcross(dataset.KeyAcross(points, f.labels.Keys))
	}
	return f
}

func hasRepeats(points []*dataset.Point) bool {
	return slices.ContainsFunc(points, func(point *dataset.Point) bool { return point.N > 1 })
}

func (f *family) roles() record.Roles {
	return settings.MergeRoles(f.points, (*dataset.Point).Roles)
}

// putAcross sets the key whose values stand side by side, unless it is "".
func (f *family) putAcross(key string) {
	if key == "" {
		return
	}

	// The pivot gets only the keys in the labels. One that follows from its key would give each point its own row.
	f.points = slices.Clone(f.points)
	for i, point := range f.points {
		reduced := *point
		reduced.Config = lists.Filter(point.Config, func(field record.Entry[record.Value]) bool {
			return field.Key == key || slices.Contains(f.labels.Keys, field.Key)
		})
		f.points[i] = &reduced
	}

	f.pivot = dataset.NewPivot(f.points, key)
	f.rows = labelsIfAny(f.pivot.Labels())
}

// A family's name gives this many values, each at most this wide.
const (
	maxNameValues     = 2
	maxNameValueWidth = 48
)

// name calls the family by the values of its first key, and by its axis.
func (f *family) name() string {
	firstSettings := lists.Map(f.configs, func(config record.Fields) record.Fields {
		return config[:min(1, len(config))]
	})
	names := distinctNames(settings.Label(firstSettings, f.roles()).Names, func(name string) string {
		return phrase.Shorten(name, maxNameValueWidth)
	})

	name := phrase.List(names, maxNameValues)
	axis := f.points[0].Axis()
	if slices.Contains(f.labels.Keys, axis) {
		return name + " by " + axis
	}
	return name
}

// addInFull shows the leading metrics first, each in a table of its own if a key goes across, and then the rest.
func (f *family) addInFull(doc *document.Document, level int) {
	apart := f.measures[:f.leading]
	if f.isChosen {
		apart = f.measures
	}
	rest := f.measures[len(apart):]

	switch {
	case f.pivot != nil:
		for _, measure := range apart {
			doc.Heading(level, f.headingAcross(measure))
			doc.FitTable(f.keyAcross(measure))
		}
	case len(rest) == 0 || len(f.points) == 1 || f.metricsAcross(f.measures).Fits():
		doc.Heading(level, "All metrics")
		f.addCompactly(doc, f.measures)
		return
	default:
		doc.Heading(level, "Leading metrics")
		doc.FitTable(f.metricsAcross(apart))
	}

	if len(rest) > 0 {
		doc.Heading(level, "Other metrics")
		f.addCompactly(doc, rest)
	}
}

// headingAcross gives a heading such as "time (ms, less is better) by engine".
func (f *family) headingAcross(measure dataset.Measure) string {
	var remarks []string
	switch measure.Better {
	case record.Higher:
		remarks = append(remarks, "more is better")
	case record.Lower:
		remarks = append(remarks, "less is better")
	}
	return f.scaleOf(measure).heading(measure.Metric, remarks...) + " by " + f.pivot.Key
}

// maxPointsAcross is the most configurations that stand side by side with the metrics going down.
const maxPointsAcross = 10

// addCompactly shows some measures in whichever layout is the easiest to take in.
func (f *family) addCompactly(doc *document.Document, measures []dataset.Measure) {
	var layouts []*document.Table
	if f.pivot != nil {
		layouts = append(layouts, f.stacked(measures))
	}
	if !f.isChosen {
		layouts = append(layouts, f.metricsAcross(measures))
	}
	if f.pivot == nil && len(f.points) <= maxPointsAcross && len(f.labels.Keys) <= 1 {
		layouts = append(layouts, f.metricsDown(measures))
	}

	fitted := lists.Map(layouts, func(table *document.Table) document.Document {
		var own document.Document
		own.FitTable(table)
		return own
	})
	easiest := slices.MinFunc(fitted, func(a, b document.Document) int { return cmp.Compare(effort(a), effort(b)) })
	*doc = append(*doc, easiest...)
}

// splitEffort is how many more lines are better than one more table.
const splitEffort = 8

// effort is the length of some tables in lines, with an addition for each table that the reader must find.
func effort(tables document.Document) int {
	return bytes.Count(tables.Markdown(), []byte("\n")) + splitEffort*len(tables)
}

// addDependents states the settings that the labels leave out because they follow from others.
func (f *family) addDependents(doc *document.Document) {
	for _, same := range lists.Partition(f.dependents, func(d settings.Dependent) string { return d.On }) {
		on := same[0].On
		keys := lists.Map(same, func(d settings.Dependent) string { return d.Key })

		table := new(document.Table).Labels(on).Text(keys...)
		for _, alike := range lists.Partition(f.configs, func(c record.Fields) string { return c.Get(on).String() }) {
			values := lists.Map(slices.Concat([]string{on}, keys), alike[0].Get)
			table.Add(lists.Map(values, valueCell)...)
		}

		doc.Paragraph(document.Say("Each %s has its own %s:", on, phrase.List(keys, maxNamesListed)))
		doc.FitTable(table)
	}
}
