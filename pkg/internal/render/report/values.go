package report

import (
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxMeasuresApart is how many metrics of a minor family get a table each.
const maxMeasuresApart = 2

// addValues shows every stat that is not mixed. Where there are several families, each gets a heading.
func (v *statView) addValues(doc *document.Document) {
	if len(v.families) == 1 {
		only := v.families[0]
		only.addInFull(doc, 2)
		only.addDependents(doc)
		doc.Paragraph(settingsLine("Settings", v.notSharedByAll(only.labels.Shared)))
		return
	}

	main := v.mainFamily()
	for _, f := range v.families {
		doc.Heading(2, f.name())
		if f != main {
			doc.Paragraph(f.answer())
		}
		doc.Paragraph(settingsLine("Settings", v.notSharedByAll(f.labels.Shared)))

		if f.pivot != nil && (f == main || f.isChosen || len(f.measures) <= maxMeasuresApart) {
			f.addInFull(doc, 3)
		} else {
			f.addCompactly(doc, f.measures, 3)
		}
		f.addDependents(doc)
	}
}

// mainFamily returns the family that holds at least two thirds of the configurations that are not mixed, or nil.
func (v *statView) mainFamily() *family {
	if len(v.families) == 0 {
		return nil
	}

	total := 0
	for _, f := range v.families {
		total += len(f.points)
	}
	largest := v.families[0]
	if 3*len(largest.points) < 2*total {
		return nil
	}
	return largest
}

// addMixed shows the mixed configurations apart, since their figures must not be read like the others.
func (v *statView) addMixed(doc *document.Document, columns string) {
	if len(v.mixed) == 0 {
		return
	}

	doc.Heading(2, "Mixed configurations")
	doc.Paragraph(document.Say("These are not graded or ranked, since their runs may not be repeats."))

	families := newFamilies(dataset.Points(v.mixed), columns)
	for _, f := range families {
		if len(families) > 1 {
			doc.Heading(3, f.name())
		}
		doc.Paragraph(settingsLine("Settings", v.notSharedByAll(f.labels.Shared)))
		f.addCompactly(doc, f.measures, 4)
		f.addDependents(doc)
	}
}

// notSharedByAll leaves out the settings that all configurations share, which are stated once.
func (v *statView) notSharedByAll(fields record.Fields) record.Fields {
	return lists.Filter(fields, func(field record.Entry[record.Value]) bool {
		return v.shared.Get(field.Key) != field.Value
	})
}

// addDependents states the settings that the labels leave out because they follow from others.
func (f *family) addDependents(doc *document.Document) {
	for _, same := range lists.Partition(f.dependents, func(d settings.Dependent) string { return d.On }) {
		on := same[0].On
		keys := settings.NewKeySet(lists.Map(same, func(d settings.Dependent) string { return d.Key }))
		dependentsOf := func(config record.Fields) record.Fields { return settings.Only(config, keys) }

		having := lists.Filter(f.configs, func(config record.Fields) bool { return len(dependentsOf(config)) > 0 })
		parts := lists.Partition(having, func(config record.Fields) string {
			return settings.Key(dependentsOf(config))
		})
		items := lists.Map(parts, func(alike []record.Fields) document.Line {
			values := distinctNames(alike, func(config record.Fields) string { return valueCell(config.Get(on)).Text })
			return settingsLine(phrase.List(values, len(values)), dependentsOf(alike[0]))
		})

		doc.Paragraph(document.Say("These settings go with each %s:", on))
		doc.List(items)
	}
}
