package plain

import (
	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// This file finds the numbers that name something, as a build's number or a version does.

// A labelRule describes fields whose numbers may be labels.
type labelRule struct {
	name, value parse.Pattern
	// role is the field's role in the meta. A version has none, and is a setting.
	role string
	// mayMeasure says that the name also heads timings, as in "name,python,go" and "name,build,query".
	mayMeasure bool
}

const (
	ciPrefix     = `(?:(?:ci|github|gitlab|jenkins|buildkite|circle|slurm)_)?`
	numberSuffix = `_(?:id|iid|no|nr|num|number|#)`
	changeWords  = `(?:build|pr|mr|pull_request|merge_request|pipeline|workflow|changelist)`
)

var wholeNumber = wholeName(`\d+`)

var labelRules = []labelRule{
	{name: wholeName(ciPrefix + changeWords + numberSuffix), value: wholeNumber, role: record.RoleLabel},
	{name: wholeName(ciPrefix + changeWords), value: wholeNumber, role: record.RoleLabel, mayMeasure: true},
	{
		name:  wholeName(ciPrefix + `(?:workflow_)?(?:run|job)(?:_attempt|` + numberSuffix + `)|unnamed_0(?:_\d)?`),
		value: wholeNumber,
		role:  record.RolePerRun,
	},
	versionRule(`python|py|pypy`, `2\.7|3(?:\.[12]?\d)?`),
	versionRule(`go|golang|rust|rustc`, `1\.\d\d?`),
	versionRule(`cuda|cudnn|rocm`, `(?:[5-9]|1\d)(?:\.\d\d?)?`),
	versionRule(`kernel|linux`, `[2-7]\.\d\d?`),
	versionRule(`gcc|clang|llvm|java|jdk|nodejs`, `[12]?\d(?:\.\d)?`),
	versionRule(`torch|pytorch|tensorflow|numpy|ruby|php`, `[1-8]\.\d\d?`),
	versionRule(`(?:nvidia_|gpu_|cuda_)?driver`, `[3-9]\d\d(?:\.\d{2,3})?`),
}

func versionRule(names, versions string) labelRule {
	return labelRule{name: wholeName(names), value: wholeName(versions), mayMeasure: true}
}

// labelRuleOf returns the rule for a field's name, or nil.
func labelRuleOf(f *field) *labelRule {
	if f.kind != byType || f.unit != "" || f.part == resultPart {
		return nil
	}

	name := snakeCase(f.name)
	if f.part != otherPart {
		name = endingsOf(f.name)[1]
	}
	for i := range labelRules {
		if labelRules[i].name().MatchString(name) {
			return &labelRules[i]
		}
	}
	return nil
}

// judgeLabel decides by a number whether its field holds labels. One number of another shape settles that it does not.
func (c *Converter) judgeLabel(f *field, cell *Cell, row []Cell) {
	switch {
	case f.label == nil || !cell.IsNumber:
		return
	case !f.label.value().MatchString(cell.Text):
		f.label = nil
		f.holdsLabels = false
	case !f.holdsLabels:
		f.holdsLabels = !f.label.mayMeasure || c.namesMeasurement(row)
	}
}

// namesMeasurement reports whether some field of a row is named as a measurement.
func (c *Converter) namesMeasurement(row []Cell) bool {
	for i := range row {
		if f := c.fieldAt(i, row[i].Key); f.mayMeasure() && f.likelihood != unlikely {
			return true
		}
	}
	return false
}

// addLabel keeps a version as text, since 3.10 is not 3.1.
func addLabel(run *record.Run, f *field, cell *Cell) {
	if f.label.role == "" {
		f.setConfig(run, record.Text(cell.Text))
		return
	}

	f.setMeta(run, settingOf(cell))
	f.setRole(run, f.label.role)
}
