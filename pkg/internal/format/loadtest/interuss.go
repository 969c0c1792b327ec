package loadtest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// IsReport reports whether a file starts like a report of InterUSS's benchmarker.
func IsReport(head []byte) bool {
	head = firstBytes(head, headerWindow)
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		return false
	}

	// Another program may have reordered the keys, so any part of a report can come first.
	// Leaving out a key's opening quote makes the search much faster.
	return hasAll(head, `codebase_version"`, `"configuration"`) ||
		hasAll(head, `user_ramp"`) ||
		hasAll(head, `outcomes"`, `"origins"`) ||
		hasAll(head, `load_factor"`, `"start_time"`)
}

// ReadReport emits a run for each step of an InterUSS report.
// A scenario that cannot be used is a problem, and costs the others nothing.
func (o *Options) ReadReport(in *scan.Input) error {
	in.Format = "interuss"

	r, err := decodeReport(in)
	if err != nil {
		return err
	}
	if len(r.scenarios) == 0 {
		return scan.NotResult("it has no scenario with results; it may be a configuration")
	}
	if err := o.checkTypes(r.typesFor(o, false)); err != nil {
		return err
	}

	for i, results := range r.scenarios {
		name, load := r.settingsOf(i)
		criteria.SortByEnd(results.ops)
		types := r.typesFor(o, r.hasWorkflows(results))

		judge := &reportJudge{
			scenario: scenario{in: in, name: name, ops: results.ops, types: &types},
			options:  o,
		}
		if err := judge.emitSteps(results.steps, load); err != nil {
			in.Problem(0, "%s: %v", name, err)
		}
	}
	return nil
}

// A report is an InterUSS report without the details of its queries, which may hold credentials.
type report struct {
	configuration jsondoc.Node
	scenarios     []*scenarioResults
	// types numbers the types of operation in all the scenarios.
	types nameTable
}

// scenarioResults are what a report recorded while one scenario ran.
type scenarioResults struct {
	ops   []criteria.Op
	steps []jsondoc.Node
}

// settingsOf returns the name of scenario i and the settings of its load, which hold its criteria.
// Results belong to a configured scenario by their position, and that to its load by name.
func (r *report) settingsOf(i int) (name string, load jsondoc.Node) {
	configured := r.configuration.Get(fmt.Sprintf("scenarios.%d", i))
	name = cmp.Or(configured.Get("name").Text(), fmt.Sprintf("scenario %d", i+1))

	// Of several loads with one name, InterUSS uses the last.
	loadName := configured.Get("load").Text()
	for _, candidate := range r.configuration.Get("loads").Items() {
		if candidate.Get("name").Text() == loadName {
			load = candidate
		}
	}
	return name, load
}

// typesFor lists the report's types. Unless the user names some, the figures cover the workflows or else every type.
// A workflow is made of queries that are listed too, so counting both would count the same work twice.
func (r *report) typesFor(o *Options, hasWorkflows bool) criteria.Types {
	return lists.Map(r.types.names, func(name string) criteria.Type {
		opType := criteria.Type{Name: name}
		opType.Chosen = o.chooses(opType, !hasWorkflows || isWorkflow(name))
		return opType
	})
}

func (r *report) hasWorkflows(results *scenarioResults) bool {
	return slices.ContainsFunc(results.ops, func(op criteria.Op) bool {
		return isWorkflow(r.types.names[op.Type])
	})
}

func isWorkflow(typeName string) bool {
	return strings.HasPrefix(typeName, "workflow.")
}
