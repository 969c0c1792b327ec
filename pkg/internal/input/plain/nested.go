package plain

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// A part is the sort of object within which a nested field stands.
type part int

const (
	otherPart part = iota
	// resultPart is named like "metrics".
	resultPart
	// settingPart is named like "config".
	settingPart
	// circumstancePart is named like "system".
	circumstancePart
)

var (
	resultPartName = parse.NewPattern(`(?:^|_)(?:metrics|results?|stats|statistics|measurements?|scores?|` +
		`timings?|perf|performance)$|^summary$`)
	settingPartName = parse.NewPattern(`(?:^|_)(?:config|configs|configuration|cfg|settings|params|parameters|` +
		`hyperparameters|hparams|args|arguments|options|flags|setup|recipe|spec|thresholds|limits|vocab)$`)
	circumstancePartName = wholeName(`(?:system|sys|host|machine|hardware|platform|env|environment|os|git)(?:_?info)?`)
)

// partOf tells by the objects around a field what it is. Settings within results, and the reverse, are settings.
func partOf(name string) part {
	path := strings.Split(name, ".")
	found := otherPart
	for _, parent := range path[:len(path)-1] {
		parent = snakeCase(parent)
		switch {
		case settingPartName().MatchString(parent):
			return settingPart
		case resultPartName().MatchString(parent):
			found = resultPart
		case found == otherPart && circumstancePartName().MatchString(parent):
			found = circumstancePart
		}
	}
	return found
}

// A layout says how much the parts of an object tell about its fields.
type layout int

const (
	// flatLayout leaves every field to its name and type.
	flatLayout layout = iota
	// settingsApart has a part for settings, and measurements or a failure outside it.
	settingsApart
	// resultsApart has a part for results.
	resultsApart
)

// sorts reports whether the layout has a say in what becomes of a field.
func (l layout) sorts(f *field) bool {
	return l == resultsApart || (l == settingsApart && f.part == settingPart)
}

func (c *Converter) layoutOf(cells []Cell) layout {
	switch {
	case c.HasResults(cells):
		return resultsApart
	case !c.HasSettings(cells):
		return flatLayout
	case c.SaysFailed(cells):
		// A run that failed before it had results must join the configuration of those that have some.
		return resultsApart
	case slices.ContainsFunc(cells, c.MayBeMeasurement):
		return settingsApart
	}
	return flatLayout
}

// HasSettings reports whether an object has a part named like "config".
func (c *Converter) HasSettings(cells []Cell) bool {
	for i := range cells {
		if c.fieldAt(i, cells[i].Key).part == settingPart {
			return true
		}
	}
	return false
}

// HasResults reports whether an object has a part named like "metrics" with a number in it.
func (c *Converter) HasResults(cells []Cell) bool {
	for i := range cells {
		f := c.fieldAt(i, cells[i].Key)
		if cells[i].IsNumber && f.part == resultPart && f.measures() {
			return true
		}
	}
	return false
}

// IsMeasurement reports whether a cell is a number with a name that only measurements have, or a
// quantity such as a time within a part for results.
func (c *Converter) IsMeasurement(cell Cell) bool {
	f := c.field(cell.Key)
	isNamedSo := f.likelihood == sure || (f.likelihood == likely && f.part == resultPart)
	return cell.IsNumber && isNamedSo && f.mayMeasure()
}

// MayBeMeasurement reports whether a cell is a number whose name or digits suggest a measurement.
func (c *Converter) MayBeMeasurement(cell Cell) bool {
	return cell.IsNumber && c.field(cell.Key).looksMeasured(cell.Text)
}

// IsCircumstance reports whether a key stands in a part such as "system".
func (c *Converter) IsCircumstance(key string) bool { return c.field(key).part == circumstancePart }

// IsCalled reports whether a name that the user gave stands for a key.
func (c *Converter) IsCalled(key, name string) bool { return c.field(key).isCalled(name) }

// IsDeclared reports whether the user named a key as a setting.
func (c *Converter) IsDeclared(key string) bool {
	return slices.ContainsFunc(c.Settings, c.field(key).isCalled)
}

func (f *field) mayMeasure() bool {
	return f.measures() && f.part != settingPart && f.part != circumstancePart
}

func (f *field) looksMeasured(number string) bool {
	return f.mayMeasure() && (f.part == resultPart || f.likelihood != unlikely || hasManyDigits(number))
}

var (
	// runDetailName matches what tells one run from the next: its ids, its ports and where it writes.
	runDetailName = parse.NewPattern(`(?:^|_)(?:(?:run|job|trial|request|trace|session|execution)_(?:id|name|dir)|` +
		`uuid|pid|port|(?:out|output|log|results?|save|work|tmp)_?(?:dir|path|file|folder))$`)
	loadName     = parse.NewPattern(`(?:^|_)(?:concurrency|request_rate|target_[rq]ps|clients|users|connections)$`)
	workloadName = parse.NewPattern(`(?:^|_)(?:(?:input|output|prompt|seq)_(?:len|length)|isl|osl)$`)
)

// roleBesideResults returns the role of a field that is kept in the meta of an object with a part for results.
func (f *field) roleBesideResults() string {
	name := snakeCase(f.name)
	switch {
	case f.part == resultPart, runDetailName().MatchString(name):
		return record.RolePerRun
	case f.part == circumstancePart:
		return ""
	case loadName().MatchString(name):
		return record.RoleLoad
	case workloadName().MatchString(name):
		return record.RoleWorkload
	}
	return record.RoleSetting
}

// addBesideResults takes the cells that a part for results shows to be neither metrics nor
// config, and reports whether this was one. They go into the meta, from which bx-group
// takes the settings in which runs differ.
func addBesideResults(run *record.Run, f *field, cell *Cell) bool {
	if f.kind != byType || !f.isMetaBesideResults(cell) {
		return false
	}

	addMeta(run, f, cell)
	if f.nestedRole != "" && !isScript(cell) {
		f.setRole(run, f.nestedRole)
	}
	return true
}

func (f *field) isMetaBesideResults(cell *Cell) bool {
	switch {
	case cell.IsNumber:
		return !f.heldMetric && !f.counter.isOutcome() && !f.looksMeasured(cell.Text)
	case f.part == resultPart:
		return strings.HasPrefix(cell.Text, "[")
	}

	return f.nestedRole == record.RolePerRun || isScript(cell)
}

// isScript finds a script or a file's content, which is too long to name a configuration.
func isScript(cell *Cell) bool { return strings.Contains(cell.Text, "\n") }
