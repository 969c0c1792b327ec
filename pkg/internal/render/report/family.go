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
	// configs are the points' whole configurations. Those in points lack the keys that no label has.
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

	// A key that no label has would set rows apart that look alike.
	f.points = lists.Map(points, func(point *dataset.Point) *dataset.Point {
		reduced := *point
		reduced.Config = lists.Filter(point.Config, func(field record.Entry[record.Value]) bool {
			return field.Key == columns || slices.Contains(f.labels.Keys, field.Key)
		})
		return &reduced
	})

	f.isChosen = slices.Contains(settings.Keys(f.configs), columns)
	if f.isChosen {
		return f.across(columns)
	}
	return f.across(dataset.KeyAcross(f.points, f.labels.Keys))
}

func hasRepeats(points []*dataset.Point) bool {
	return slices.ContainsFunc(points, func(point *dataset.Point) bool { return point.N > 1 })
}

func (f *family) roles() record.Roles {
	return settings.MergeRoles(f.points, (*dataset.Point).Roles)
}

// across returns the family with the values of a key side by side. If the key is "", it stays as it is.
func (f *family) across(key string) *family {
	if key == "" {
		return f
	}

	turned := *f
	turned.pivot = dataset.NewPivot(f.points, key)
	turned.rows = labelsIfAny(turned.pivot.Labels())
	return &turned
}

// maxFamilyName is about the most characters in a family's name.
const maxFamilyName = 72

// name calls the family by the values of its first key, and by its axis.
func (f *family) name() string {
	firstSettings := lists.Map(f.configs, func(config record.Fields) record.Fields {
		return config[:min(1, len(config))]
	})
	names := distinctNames(settings.Label(firstSettings, f.roles()).Names, func(name string) string {
		return phrase.Shorten(name, maxFamilyName)
	})

	name := phrase.List(names, 2)
	if len(name) > maxFamilyName {
		name = phrase.List(names, 1)
	}

	axis := f.points[0].Axis()
	if slices.Contains(f.labels.Keys, axis) {
		return name + " by " + axis
	}
	return name
}

// maxRowsRepeated is the most configurations that are listed again, to give the leading metrics their own table.
const maxRowsRepeated = 20

// addInFull shows the leading metrics first, each in a table of its own if a key goes across, and then the rest.
func (f *family) addInFull(doc *document.Document, level int) {
	apart := f.measures[:f.leading]
	if f.isChosen || len(f.measures) <= f.leading+1 {
		apart = f.measures
	}
	rest := f.measures[len(apart):]

	isShortList := len(f.points) > 1 && len(f.points) <= maxRowsRepeated
	switch {
	case f.pivot != nil:
		for _, measure := range apart {
			doc.Heading(level, f.headingAcross(measure))
			*doc = append(*doc, fitAll(f.keyAcross(measure))...)
		}
	case isShortList && len(rest) > 0 && !f.metricsAcross(f.measures).Fits():
		doc.Heading(level, "Leading metrics")
		doc.FitTable(f.metricsAcross(apart))
	default:
		doc.Heading(level, "All metrics")
		f.addCompactly(doc, f.measures)
		return
	}

	if len(rest) > 0 {
		doc.Heading(level, "Other metrics")
		f.addCompactly(doc, rest)
	}
}

func fitAll(tables []*document.Table) document.Document {
	var doc document.Document
	for _, table := range tables {
		doc.FitTable(table)
	}
	return doc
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

// minPointsConstant is the number of configurations from which a metric that never varies leaves the tables.
const minPointsConstant = 3

// addCompactly shows some measures in whichever layout is the easiest to take in.
func (f *family) addCompactly(doc *document.Document, measures []dataset.Measure) {
	var varying, constant []dataset.Measure
	for _, measure := range measures {
		if len(f.points) >= minPointsConstant && measure != f.measures[0] && measure.IsConstant(f.points) {
			constant = append(constant, measure)
		} else {
			varying = append(varying, measure)
		}
	}

	if len(varying) > 0 {
		layouts := lists.Map(f.layouts(varying), fitAll)
		easiest := slices.MinFunc(layouts, func(a, b document.Document) int { return cmp.Compare(effort(a), effort(b)) })
		*doc = append(*doc, easiest...)
	}
	if len(constant) > 0 {
		doc.Paragraph(document.Say("In every run, %s.", f.describeValues(f.points[0], constant, f.mean)))
	}
}

// layouts returns the tables of each way in which the measures could be shown.
func (f *family) layouts(measures []dataset.Measure) [][]*document.Table {
	if f.isChosen {
		return [][]*document.Table{f.stacked(measures)}
	}

	var layouts [][]*document.Table
	if f.pivot != nil {
		layouts = append(layouts, f.stacked(measures))

		axis := dataset.AxisAcross(f.points, f.labels.Keys)
		if axis != "" && axis != f.pivot.Key {
			layouts = append(layouts, f.across(axis).stacked(measures))
		}
	}
	layouts = append(layouts, []*document.Table{f.metricsAcross(measures)})

	if len(f.labels.Keys) <= 1 {
		down := f.metricsDown(measures)
		if down.Fits() {
			layouts = append(layouts, []*document.Table{down})
		}
	}
	return layouts
}

// splitEffort is how many more lines are better than one more table.
const splitEffort = 8

// effort is the length of some tables in lines, with an addition for each table that the reader must find.
func effort(tables document.Document) int {
	return bytes.Count(tables.Markdown(), []byte("\n")) + splitEffort*len(tables)
}

// addDependents states the settings that the labels leave out because they pair off with others.
func (f *family) addDependents(doc *document.Document) {
	for _, same := range lists.Partition(f.dependents, func(d settings.Dependent) string { return d.On }) {
		on := same[0].On
		keys := lists.Map(same, func(d settings.Dependent) string { return d.Key })

		var items []document.Line
		for _, alike := range lists.Partition(f.configs, func(c record.Fields) string { return c.Get(on).String() }) {
			own := lists.Filter(alike[0], func(field record.Entry[record.Value]) bool {
				return slices.Contains(keys, field.Key)
			})
			if len(own) > 0 {
				items = append(items, settingsLine(valueCell(alike[0].Get(on)).Text, own))
			}
		}

		doc.Paragraph(document.Say("Each %s has its own settings:", on))
		doc.List(items)
	}
}
