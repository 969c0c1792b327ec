package criteria

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/jsondoc"
)

var (
	phaseKinds = []Kind{EachUser, PhaseTime, MeanDuration, Failures}
	stepKinds  = []Kind{SamplingTime, Completed, MeanDuration, SlowToSettle, Failures}
	loadKinds  = []Kind{BelowPeak, Failures, CompletedSteps, RecentStep}
	// rampKeys may stand beside the criteria.
	rampKeys = []string{"user_type", "user_types", "initial_users", "additional_users_per_step", "random_seed", "name"}
)

// Parse reads the criteria in a load's settings. With strict, a key that is not one is an error.
func Parse(load jsondoc.Node, strict bool) (set Set, err error) {
	if ramp := load.First("user_ramp", "user_search"); ramp.Exists() {
		load = ramp
	}
	sections := []struct {
		name  string
		into  **Criterion
		kinds []Kind
	}{
		{"throughput_stability_criteria", &set.Stability, phaseKinds},
		{"throughput_instability_criteria", &set.Instability, phaseKinds},
		{"step_completion_criteria", &set.Completion, stepKinds},
		{"load_completion_criteria", &set.Load, loadKinds},
	}
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
		node := load.Get(section.name)
		if !node.Exists() || section.into == &set.Instability && node.Text() == "{}" {
			continue
		}
		if *section.into, err = parseCriterion(node, section.name, section.kinds); err != nil {
			return set, err
		}
	}
	for key := range load.Members() {
		if strict && !slices.Contains(names, key) && !slices.Contains(rampKeys, key) {
			return set, phrase.Unknown("section", key, names)
		}
	}
	if strict && !slices.ContainsFunc(names, load.Has) {
		return set, fmt.Errorf("it holds none of %s", phrase.List(names, 4))
	}
	return set, nil
}

func parseCriterion(node jsondoc.Node, path string, kinds []Kind) (*Criterion, error) {
	c := &Criterion{}
	for key, value := range node.Members() {
		switch {
		case key != "any_of" && !slices.Contains(kinds, Kind(key)):
			known := []string{"any_of"}
			for _, kind := range kinds {
				known = append(known, string(kind))
			}
			return nil, fmt.Errorf("%s: %w", path, phrase.Unknown("criterion", key, known))
		case !value.Exists(), Kind(key) == CompletedSteps && value.Number() == 0:
		case key != "any_of":
			test, err := parseTest(Kind(key), value, path+"."+key)
			if err != nil {
				return nil, err
			}
			c.Tests = append(c.Tests, test)
		case !value.IsArray():
			return nil, fmt.Errorf("%s.any_of: want a list of criteria", path)
		default:
			for i, item := range value.Items() {
				child, err := parseCriterion(item, fmt.Sprintf("%s.any_of[%d]", path, i), kinds)
				if err != nil {
					return nil, err
				}
				c.AnyOf = append(c.AnyOf, child)
			}
		}
	}
	if len(c.Tests)+len(c.AnyOf) == 0 {
		return nil, fmt.Errorf("%s: the criterion is empty", path)
	}
	return c, nil
}

func parseTest(kind Kind, node jsondoc.Node, path string) (t *Test, err error) {
	t = &Test{Kind: kind}
	count := func(node jsondoc.Node) error {
		var ok bool
		if t.Count, ok = node.Int(); !ok || t.Count < 0 {
			return errors.New("want a count that is a whole number, and not negative")
		}
		return nil
	}
	field := "count"
	switch kind {
	case RecentStep:
		t.Step, err = parseCriterion(node, path, stepKinds)
		return t, err
	case PhaseTime, SamplingTime, SlowToSettle:
		t.Duration, err = parse.Duration(node.Text())
	case CompletedSteps:
		err = count(node)
	case MeanDuration:
		field = "duration"
		t.Duration, err = parse.Duration(node.Get(field).Text())
	case BelowPeak:
		field = "fraction_of_peak"
		if t.Fraction = node.Get(field).Number(); !(t.Fraction >= 0) {
			err = errors.New("want a fraction_of_peak")
		}
	default:
		err = count(node.Get(field))
	}
	for key, value := range node.Members() {
		if key != field && key != "operations" {
			err = phrase.Unknown("field", key, []string{field, "operations"})
		} else if key == "operations" && value.Exists() && !value.IsArray() {
			err = cmp.Or(err, errors.New("operations must be a list"))
		}
	}
	if operations := node.Get("operations"); operations.IsArray() {
		t.Operations = []string{}
		for _, item := range operations.Items() {
			t.Operations = append(t.Operations, item.Text())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}
