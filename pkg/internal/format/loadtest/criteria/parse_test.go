package criteria

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestParseFileReadsEverySection(t *testing.T) {
	got, err := ParseFile([]byte(`
user_ramp:
  initial_users: 2
  throughput_stability_criteria:
    each_user_completed_at_least: {count: 2, operations: [flight]}
    phase_duration_at_least: null
  throughput_instability_criteria: {}
  step_completion_criteria:
    any_of:
      - sampling_duration_at_least: 1.5 minutes
      - average_duration_more_than: {duration: 2s, operations: []}
  load_completion_criteria:
    completed_steps: 0
    throughput_lower_than_peak: {fraction_of_peak: 0.8}
    most_recent_step: {failures_more_than: {count: 0}}
`))
	if err != nil {
		t.Fatal(err)
	}

	want := Set{
		Stability: Of(Test{Kind: EachUser, Count: 2, Operations: []string{"flight"}}),
		Completion: &Criterion{AnyOf: []*Criterion{
			timer(SamplingTime, 90),
			Of(Test{Kind: MeanDuration, Duration: 2 * time.Second, Operations: []string{}}),
		}},
		Load: Of(Test{Kind: BelowPeak, Fraction: 0.8}, Test{Kind: RecentStep, Step: failuresOver(0)}),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, and the load ends at %v", got, got.Load)
	}
	if count := len(got.All()); count != 6 {
		t.Errorf("the set has %d tests, want 6", count)
	}
	if !got.Load.Uses(Failures) || got.Load.Uses(EachUser) {
		t.Error("the load's criterion should use failures_more_than, and not each_user_completed_at_least")
	}
}

func TestParseFileSaysWhatIsWrongAndWhere(t *testing.T) {
	const (
		step = "step_completion_criteria: "
		load = "load_completion_criteria: "
	)

	for text, want := range map[string]string{
		`{"step_completion_criterion": {}}`: `unknown section "step_completion_criterion"`,
		`{"name": "ramp"}`:                  "it holds none of throughput_stability_criteria",

		"throughput_stability_criteria: {}":                     "stability_criteria: the criterion is empty",
		"throughput_instability_criteria: {completed_steps: 1}": `unknown criterion "completed_steps"`,

		step + "{any_of: 3}":                                      "criteria.any_of: want a list of criteria",
		step + "{any_of: [{}]}":                                   "any_of[0]: the criterion is empty",
		step + "{completed_at_least: {count: -1}}":                "completed_at_least: want a count",
		step + "{completed_at_least: {cuont: 1}}":                 `unknown field "cuont"`,
		step + "{completed_at_least: {count: 1, operations: a}}":  "operations must be a list",
		step + "{sampling_duration_at_least: soon}":               "criteria.sampling_duration_at_least: ",
		load + "{completed_steps: 1.5}":                           "completed_steps: want a count",
		load + "{throughput_lower_than_peak: {operations: [a]}}":  "want a fraction_of_peak",
		load + "{most_recent_step: {phase_duration_at_least: 1}}": "most_recent_step: unknown criterion",
	} {
		_, err := ParseFile([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestCriteriaAreDescribedInWords(t *testing.T) {
	set := Set{
		Stability: &Criterion{
			Tests: timer(PhaseTime, 5).Tests,
			AnyOf: []*Criterion{Of(Test{Kind: EachUser, Count: 1}), Of(Test{Kind: OnePerUser})},
		},
		Instability: &Criterion{AnyOf: []*Criterion{failuresOver(3), timer(MeanDuration, 2)}},
		Completion:  successesAtLeast(2),
	}

	want := "stable after 5s and (1 success by each user or as many successes as users); " +
		"bad at more than 3 failures or a mean latency over 2s; complete after 2 successes"
	if got := set.String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
