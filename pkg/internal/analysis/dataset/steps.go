package dataset

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// The metrics that a step has, whichever tool ran the load test.
const (
	StepThroughput  = "throughput"
	StepFailureRate = "failure_rate"
	StepLatencyMean = "latency_mean"
	StepLatencyP95  = "latency_p95"
	StepLatencyP99  = "latency_p99"
)

// A LoadTest is the steps of one test, each at its own load.
type LoadTest struct {
	// Name tells the test from the others.
	Name string
	// Steps are in the order of their file, good and bad alike. There is at least one.
	Steps []*record.Run
}

func isStep(run *record.Run) bool {
	return run.Step != nil
}

// IsGoodStep reports whether a run is a step whose figures count.
func IsGoodStep(run *record.Run) bool {
	return isStep(run) && Usable(run)
}

// LoadKey returns the config key that holds a step's load. That is its axis, unless the step is part of a sweep.
func LoadKey(step *record.Run) string {
	if step.Roles.Get(step.Axis) == record.RoleLoad {
		return step.Axis
	}
	return cmp.Or(settings.KeyWithRole(step.Roles, record.RoleLoad), step.Axis)
}

// Load returns the load of a step.
func Load(step *record.Run) record.Value {
	return step.Config.Get(LoadKey(step))
}

// showsSteps reports whether the set's steps are to be shown as load tests.
// They are not after bx-cv or bx-fit, which use up the good steps and pass on
// only the bad ones.
func (s *Set) showsSteps() bool {
	hasAnalyses := len(s.Stats)+len(s.Fits)+len(s.Diffs)+len(s.Groups)+len(s.Histories) > 0
	return !hasAnalyses || slices.ContainsFunc(s.Runs, IsGoodStep)
}

// LoadTests gathers the steps into tests, in the order of their files.
func (s *Set) LoadTests() []LoadTest {
	if !s.showsSteps() {
		return nil
	}

	steps := lists.Filter(slices.Concat(s.Runs, s.Failed), isStep)
	slices.SortStableFunc(steps, compareRuns)
	parts := lists.Partition(steps, func(step *record.Run) string {
		return step.Source + settings.Key(step.Config, LoadKey(step))
	})

	firstSteps := lists.Map(parts, func(same []*record.Run) *record.Run { return same[0] })
	names := nameTests(firstSteps)

	tests := make([]LoadTest, len(parts))
	for i := range tests {
		tests[i] = LoadTest{Name: names[i], Steps: parts[i]}
	}
	return tests
}

// nameTests names tests, given one step of each, by their files and their settings.
func nameTests(steps []*record.Run) []string {
	const fileKey = "file"

	sources := lists.Map(steps, func(step *record.Run) string { return step.Source })
	folder := settings.CommonFolder(sources)

	configs := lists.Map(steps, func(step *record.Run) record.Fields {
		file := record.Text(strings.TrimPrefix(step.Source, folder))
		others := step.Config.Without(LoadKey(step), fileKey)
		return append(record.Fields{{Key: fileKey, Value: file}}, others...)
	})
	return settings.Label(configs, RunRoles(steps)).Names
}
