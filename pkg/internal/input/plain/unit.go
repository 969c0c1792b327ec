package plain

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// unitFieldName matches "unit", "uom" and "latency_unit". Its group is what the unit belongs to.
var unitFieldName = parse.NewPattern(
	`(?i)^(?:(.+?)[_ .-]|(time|score))??(?:units?|uom|units?[_ -]?of[_ -]?measure(?:ment)?)$`)

// spelledUnits gives the symbols of the units that people write out.
var spelledUnits = map[string]string{
	"nanosecond": "ns", "nsec": "ns", "microsecond": "us", "usec": "us", "millisecond": "ms", "msec": "ms",
	"milli": "ms", "second": "s", "sec": "s", "minute": "min", "hour": "h", "byte": "B", "percent": "%",
}

// unitOf returns the unit that a text names, or "".
func unitOf(text string) string {
	lower := strings.ToLower(text)
	top, bottom, isRatio := strings.Cut(text, "/")
	switch {
	case unit.Known(text), slices.Contains(otherUnits, text):
		return text
	case unit.IsTime(lower):
		return lower
	case isRatio && unit.Known(top) && !strings.Contains(bottom, "/"):
		return text
	}
	return spelledUnits[strings.TrimSuffix(lower, "s")]
}

var (
	// valueName matches the names that say nothing of what was measured.
	valueName = anyWord(`value|val|score|result|measurement|mean|avg|average|median|min|max|std|stddev|p\d+`)
	timeWord  = anyWord(`latency|time|duration|elapsed|runtime|wall|ttft|tpot|itl`)
	rateWord  = anyWord(`throughput|bandwidth|rate|speed|[rqtf]ps`)
	sizeWord  = anyWord(`memory|mem|rss|heap`)
	// countWord matches the names of numbers that have no unit, whatever a unit field says.
	countWord = anyWord(`n|num|count|iterations|iters|samples|threads|workers|concurrency|batch|cores|errors|requests`)
)

// addUnitFields applies the fields that name a unit. They remain settings, as they may be all that tells rows apart.
func (c *Converter) addUnitFields(run *record.Run, row []Cell) {
	for i := range row {
		if f := c.fieldAt(i, row[i].Key); f.namesUnit {
			addUnits(run, f, row[i].Text)
		}
	}
}

// addUnits gives the unit that a field names to the metrics that it may belong to.
func addUnits(run *record.Run, f *field, text string) {
	unitName := unitOf(text)
	if unitName == "" {
		return
	}

	var bare []string
	for _, metric := range run.Metrics {
		if run.Units.Get(metric.Key) == "" {
			bare = append(bare, metric.Key)
		}
	}

	// Rows are mostly alike, and choosing is slow.
	last := &f.lastUnit
	if last.unit != unitName || !slices.Equal(last.bare, bare) {
		*last = unitChoice{unit: strings.Clone(unitName), bare: bare, owners: ownersOf(unitName, f.name, bare)}
	}
	for _, name := range last.owners {
		run.Units.Set(name, last.unit)
	}
}

// A unitChoice says to which of the metrics without a unit one was given.
type unitChoice struct {
	unit         string
	bare, owners []string
}

// ownersOf chooses among the names of metrics those that a unit field describes.
func ownersOf(unitName, fieldName string, names []string) []string {
	parts := unitFieldName().FindStringSubmatch(fieldName)
	if owner := snakeCase(parts[1] + parts[2]); owner != "" {
		isOwner := func(name string) bool { return strings.HasPrefix(snakeCase(name)+"_", owner+"_") }
		named := lists.Filter(names, isOwner)
		if len(named) > 0 || owner != "time" {
			names = named
		}
	}

	names = lists.Filter(names, func(name string) bool { return !countWord().MatchString(snakeCase(name)) })
	fitting := lists.Filter(names, func(name string) bool { return fitsUnit(snakeCase(name), unitName) })
	if len(fitting) > 0 {
		return fitting
	}
	return names
}

// fitsUnit reports whether a name suggests a quantity that has this unit.
func fitsUnit(name, unitName string) bool {
	switch {
	case rateWord().MatchString(name):
		return unit.IsRate(unitName)
	case timeWord().MatchString(name):
		return unit.IsTime(unitName)
	case sizeWord().MatchString(name):
		return !unit.IsTime(unitName) && !unit.IsRate(unitName)
	}
	return valueName().MatchString(name)
}
