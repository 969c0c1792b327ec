package criteria

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/jsondoc"
)

// The sections of a load's settings. Each holds one criterion of a [Set].
const (
	stabilitySection   = "throughput_stability_criteria"
	instabilitySection = "throughput_instability_criteria"
	completionSection  = "step_completion_criteria"
	loadSection        = "load_completion_criteria"
)

// The keys within a section that are not the name of a test.
const (
	anyOfKey      = "any_of"
	operationsKey = "operations"
	countKey      = "count"
	durationKey   = "duration"
	fractionKey   = "fraction_of_peak"
)

var (
	sections = []string{stabilitySection, instabilitySection, completionSection, loadSection}
	// rampKeys describe how InterUSS adds users. They may stand beside the sections, and are ignored.
	rampKeys = []string{"user_type", "user_types", "initial_users", "additional_users_per_step", "random_seed", "name"}
)

// The kinds of test that can judge a phase, a step and a whole load.
var (
	phaseKinds = []Kind{EachUser, PhaseTime, MeanDuration, Failures}
	stepKinds  = []Kind{SamplingTime, Completed, MeanDuration, SlowToSettle, Failures}
	loadKinds  = []Kind{BelowPeak, Failures, CompletedSteps, RecentStep}
)

// ParseFile reads a user's file of criteria, in JSON or YAML. Unlike [Parse], it
// refuses unknown sections, so that a misspelt one cannot go unnoticed.
func ParseFile(data []byte) (Set, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return Set{}, err
	}

	if err := checkRepeats(doc, ""); err != nil {
		return Set{}, err
	}

	set, err := Parse(doc)
	if err != nil {
		return Set{}, err
	}
	return set, checkSections(rampOf(doc))
}

// parseDocument reads data as JSON if it opens with a brace and a quoted key, and otherwise as YAML.
func parseDocument(data []byte) (jsondoc.Node, error) {
	opensWithBrace := bytes.HasPrefix(bytes.TrimSpace(data), []byte("{"))
	firstKey := bytes.TrimLeft(data, "{ \t\r\n")

	if opensWithBrace && bytes.HasPrefix(firstKey, []byte(`"`)) {
		return jsondoc.ParseDocument(data)
	}
	return jsondoc.ParseYAML(data)
}

// checkRepeats refuses a key that an object has twice, at any depth, since only one of the two would count.
// The prefix names the node's place in the file.
func checkRepeats(node jsondoc.Node, prefix string) error {
	if node.IsArray() {
		for i, item := range node.Items() {
			place := fmt.Sprintf("%s[%d].", strings.TrimSuffix(prefix, "."), i)
			if err := checkRepeats(item, place); err != nil {
				return err
			}
		}
		return nil
	}

	seen := map[string]bool{}
	for key, value := range node.Members() {
		if seen[key] {
			return fmt.Errorf("%s%s is given twice; write it once, and list alternatives under any_of", prefix, key)
		}
		seen[key] = true

		if err := checkRepeats(value, prefix+key+"."); err != nil {
			return err
		}
	}
	return nil
}

// checkSections refuses settings that have an unknown section, or no section at all.
func checkSections(settings jsondoc.Node) error {
	for key := range settings.Members() {
		if !slices.Contains(sections, key) && !slices.Contains(rampKeys, key) {
			return phrase.Unknown("section", key, sections)
		}
	}

	if !slices.ContainsFunc(sections, settings.Has) {
		return fmt.Errorf("it holds none of %s", phrase.List(sections, len(sections)))
	}
	return nil
}

// rampOf returns the object that holds the sections. InterUSS puts them one level
// down, under the kind of load. A user's file may leave that level out.
func rampOf(load jsondoc.Node) jsondoc.Node {
	if ramp := load.First("user_ramp", "user_search"); ramp.Exists() {
		return ramp
	}
	return load
}

// Parse reads the criteria in the settings of one InterUSS load. A missing section
// gives a nil criterion. After an error, the set holds the sections before the bad one.
func Parse(load jsondoc.Node) (set Set, err error) {
	settings := rampOf(load)

	set.Stability, err = parseSection(settings, stabilitySection, phaseKinds)
	if err != nil {
		return set, err
	}

	// In this section alone, InterUSS takes an empty object to mean no criterion.
	if settings.Get(instabilitySection).Text() != "{}" {
		set.Instability, err = parseSection(settings, instabilitySection, phaseKinds)
		if err != nil {
			return set, err
		}
	}

	set.Completion, err = parseSection(settings, completionSection, stepKinds)
	if err != nil {
		return set, err
	}

	set.Load, err = parseSection(settings, loadSection, loadKinds)
	return set, err
}

// parseSection reads the named section, and returns nil if there is none.
func parseSection(settings jsondoc.Node, name string, kinds []Kind) (*Criterion, error) {
	node := settings.Get(name)
	if !node.Exists() {
		return nil, nil
	}
	return parseCriterion(node, name, kinds)
}

// parseCriterion reads a criterion whose tests may be of the given kinds.
// The path names its place in the file, for errors.
func parseCriterion(node jsondoc.Node, path string, kinds []Kind) (*Criterion, error) {
	known := lists.Map(kinds, func(kind Kind) string { return string(kind) })
	known = append(known, anyOfKey)

	c := &Criterion{}
	for key, value := range node.Members() {
		switch {
		case !slices.Contains(known, key):
			return nil, fmt.Errorf("%s: %w", path, phrase.Unknown("criterion", key, known))

		case isUnset(key, value):
			continue

		case key == anyOfKey:
			choices, err := parseChoices(value, path+"."+key, kinds)
			if err != nil {
				return nil, err
			}
			c.AnyOf = append(c.AnyOf, choices...)

		default:
			test, err := parseTest(Kind(key), value, path+"."+key)
			if err != nil {
				return nil, err
			}
			c.Tests = append(c.Tests, test)
		}
	}

	if len(c.Tests) == 0 && len(c.AnyOf) == 0 {
		return nil, fmt.Errorf("%s: the criterion is empty", path)
	}
	return c, nil
}

// isUnset reports whether InterUSS treats a field as not given: it is null, or a limit of 0 steps.
func isUnset(key string, value jsondoc.Node) bool {
	return !value.Exists() || (Kind(key) == CompletedSteps && value.Number() == 0)
}

// parseChoices reads the list under any_of.
func parseChoices(list jsondoc.Node, path string, kinds []Kind) ([]*Criterion, error) {
	if !list.IsArray() {
		return nil, fmt.Errorf("%s: want a list of criteria", path)
	}

	var choices []*Criterion
	for i, item := range list.Items() {
		choice, err := parseCriterion(item, fmt.Sprintf("%s[%d]", path, i), kinds)
		if err != nil {
			return nil, err
		}
		choices = append(choices, choice)
	}
	return choices, nil
}

// parseTest reads a test. That is a bare limit such as "30s", an object with a
// limit and perhaps a list of operations, or for RecentStep a whole criterion.
func parseTest(kind Kind, node jsondoc.Node, path string) (*Test, error) {
	if kind == RecentStep {
		step, err := parseCriterion(node, path, stepKinds)
		return &Test{Kind: kind, Step: step}, err
	}

	test := &Test{Kind: kind}
	if err := test.parseFields(node); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return test, nil
}

// parseFields reads the test's limit and operations.
func (t *Test) parseFields(node jsondoc.Node) error {
	// Unknown fields come first, since a misspelt one also makes the limit seem missing.
	if err := checkFields(node, limitKey(t.Kind)); err != nil {
		return err
	}
	if err := t.parseLimit(node); err != nil {
		return err
	}

	operations := node.Get(operationsKey)
	if !operations.Exists() {
		return nil
	}
	if !operations.IsArray() {
		return errors.New("operations must be a list")
	}

	// An empty list matches nothing, so it must not become nil, which matches the chosen types.
	t.Operations = []string{}
	for _, item := range operations.Items() {
		t.Operations = append(t.Operations, item.Text())
	}
	return nil
}

// limitKey names the field that holds the limit, where a test is written as an object.
func limitKey(kind Kind) string {
	switch kind {
	case MeanDuration:
		return durationKey
	case BelowPeak:
		return fractionKey
	default:
		return countKey
	}
}

// checkFields refuses any field but the limit and the operations. Of several, it names the last.
func checkFields(node jsondoc.Node, limit string) (err error) {
	known := []string{limit, operationsKey}
	for key := range node.Members() {
		if !slices.Contains(known, key) {
			err = phrase.Unknown("field", key, known)
		}
	}
	return err
}

// parseLimit sets whichever of Count, Duration and Fraction the test's kind uses.
func (t *Test) parseLimit(node jsondoc.Node) (err error) {
	switch t.Kind {
	case PhaseTime, SamplingTime, SlowToSettle:
		t.Duration, err = parse.Duration(node.Text())
	case MeanDuration:
		t.Duration, err = parse.Duration(node.Get(durationKey).Text())
	case BelowPeak:
		t.Fraction, err = parseFraction(node.Get(fractionKey))
	case CompletedSteps:
		t.Count, err = parseCount(node)
	default:
		t.Count, err = parseCount(node.Get(countKey))
	}
	return err
}

func parseCount(node jsondoc.Node) (int, error) {
	count, ok := node.Int()
	if !ok || count < 0 {
		return 0, errors.New("want a count that is a whole number, and not negative")
	}
	return count, nil
}

func parseFraction(node jsondoc.Node) (float64, error) {
	fraction, ok := node.Float()
	if !ok || fraction < 0 {
		return 0, errors.New("want a fraction_of_peak")
	}
	return fraction, nil
}
