package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A family is the configurations of one kind of benchmark, which share their tables.
// layout.go decides which way round those stand, and stattables.go fills them in.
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
	// scales holds those that scaleOf has chosen, since every layout that is tried asks for them.
	scales map[dataset.Measure]scale

	// hasRepeats says that some configuration has several runs.
	hasRepeats bool
	isMixed    bool
	// marksBest puts the best of the values compared in bold.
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
		scales:     map[dataset.Measure]scale{},
		hasRepeats: hasRepeats(points),
		isMixed:    points[0].IsMixed(),
	}

	f.measures, f.leading = dataset.Measures(points)
	f.labels, f.dependents = settings.Concise(f.configs, f.roles(), points[0].Axis(), columns)

	// A key that no label has would set rows apart that look alike.
	telling := settings.NewKeySet(slices.Concat(f.labels.Keys, []string{columns}))
	f.points = lists.Map(points, func(point *dataset.Point) *dataset.Point {
		reduced := *point
		reduced.Config = settings.Only(point.Config, telling)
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
	turned.scales = map[dataset.Measure]scale{}
	turned.pivot = dataset.NewPivot(f.points, key)

	// The keys keep the order by which the rows are sorted, even if the first row lacks one.
	labels := turned.pivot.Labels()
	labels.Keys = lists.Filter(f.labels.Keys, settings.NewKeySet(labels.Keys).Has)
	turned.rows = labelsIfAny(labels)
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
