package loadtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/input/source"
)

func TestBriefLoadsAreRampsUnlessTheTestEndsRising(t *testing.T) {
	rising := plainOperations(1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3, 4)
	read(t, Options{}, rising).wantSteps(t, "1 Completed", "3 Completed", "4 Undetermined")
	read(t, Options{MinStep: time.Second}, rising).wantSteps(t, "1 Completed", "3 Completed")

	falling := plainOperations(2, 2, 2, 2, 2, 1)
	read(t, Options{}, falling).wantSteps(t, "2 Completed")
}

func TestALoadThatNeverHoldsStillIsAProblem(t *testing.T) {
	got := read(t, Options{MinStep: time.Minute}, plainOperations(1, 2, 3))
	got.wantSteps(t)
	got.wantProblems(t, "in: the load never holds still for 1m0s, so there is no step; lower --min-step")
}

func TestTheCriteriaOfTheLoadMarkTheStepThatEndsIt(t *testing.T) {
	options := withCriteria(t, "load_completion_criteria: {completed_steps: 1}")

	got := read(t, options, sample(t, "plain.jsonl"))
	got.wantSteps(t, "1 Completed", "2 Completed")
	wantText(t, got.runs[0].Step.LoadEnded, "1 step completed, limit 1")
	wantText(t, got.runs[1].Step.LoadEnded, "")
}

// At load 3, nine of the 18 operations fail.
func TestMaxFailuresIsACountOrAShare(t *testing.T) {
	for limit, verdict := range map[string]string{
		"8": "Unstable", "9": "Completed", "40%": "Unstable", "70%": "Completed",
	} {
		var options Options
		if err := options.SetMaxFailures(limit); err != nil {
			t.Fatal(err)
		}
		read(t, options, sample(t, "jmeter.csv")).wantSteps(t, "1 Completed", "3 "+verdict)
	}

	for _, limit := range []string{"2.5", "-1", "100%", "-1%", "some%"} {
		if new(Options).SetMaxFailures(limit) == nil {
			t.Errorf("%s is accepted", limit)
		}
	}
}

func TestFlagsWinOverAFileAndThatOverTheDefaults(t *testing.T) {
	file := withCriteria(t, "throughput_instability_criteria: {failures_more_than: {count: 7}}")
	fileAndFlag := file
	fileAndFlag.MaxLatency = time.Second

	const stable = "criteria: stable after as many successes as users; "
	cases := []struct {
		options Options
		want    string
	}{
		{
			want: stable + "bad at more than 5% failures or more than 30s to become stable or no success for 30s; " +
				"sampled to the step's end",
		},
		{options: file, want: stable + "bad at more than 7 failures; sampled to the step's end"},
		{options: fileAndFlag, want: stable + "bad at a mean latency over 1s or more than 7 failures; " +
			"sampled to the step's end"},
		{
			options: Options{Warmup: time.Second, MaxWait: 2 * time.Second, Sample: 5 * time.Second},
			want: "criteria: stable after 1s and as many successes as users; " +
				"bad at more than 5% failures or more than 3s to become stable or no success for 2s; " +
				"complete after 5s and 1 success",
		},
	}
	for _, c := range cases {
		read(t, c.options, sample(t, "plain.jsonl")).wantNote(t, c.want)
	}
}

func TestAFlagReplacesOnlyTheLimitsOfItsOwnKind(t *testing.T) {
	const (
		failures = "failures_more_than: {count: 7}"
		latency  = "average_duration_more_than: {duration: 2s}"
		either   = "any_of: [{" + failures + "}, {any_of: [{" + latency + "}]}]"
		both     = failures + ", " + latency
	)

	for criterion, want := range map[string]string{
		failures: "",
		latency:  " or a mean latency over 2s",
		either:   " or a mean latency over 2s",
		both:     " or more than 7 failures and a mean latency over 2s",
	} {
		options := withCriteria(t, "throughput_instability_criteria: {"+criterion+"}")
		if err := options.SetMaxFailures("1%"); err != nil {
			t.Fatal(err)
		}

		read(t, options, sample(t, "plain.jsonl")).wantNote(t, "criteria: stable after as many successes as users; "+
			"bad at more than 1% failures"+want+"; sampled to the step's end")
	}
}

func TestAKeyThatIsGivenTwiceIsRefused(t *testing.T) {
	const (
		yaml = "load_completion_criteria: {completed_steps: 1}\nload_completion_criteria: {}"
		json = `{"load_completion_criteria": {"any_of": [{"completed_steps": 1, "completed_steps": 2}]}}`
	)

	for text, want := range map[string]string{
		yaml: "load_completion_criteria is given twice",
		json: "any_of[0].completed_steps is given twice",
	} {
		file := source.Pipe("criteria", strings.NewReader(text), source.DefaultLimits())
		got := result{err: new(Options).ReadCriteria(file.Name, file)}
		got.wantError(t, want)
	}
}

func TestABriefLastStepInWhichAllFailsIsBad(t *testing.T) {
	got := read(t, Options{}, plainOperations(1, 1, 1)+strings.Repeat(`{"t0":3,"t1":3.1,"ok":false,"load":4}`+"\n", 2))
	got.wantSteps(t, "1 Completed", "4 StabilityNotAchieved")
	if bad := got.runs[1]; bad.Requests != 2 || bad.Errors != 2 {
		t.Errorf("got %d errors in %d requests, want 2 in 2", bad.Errors, bad.Requests)
	}
}

func TestFailuresOnARampAreFlaggedIfNoStepShowsThem(t *testing.T) {
	failures := strings.Repeat(`{"t0":4,"t1":4.1,"ok":false,"load":1}`+"\n", 3)
	got := read(t, Options{}, plainOperations(2, 2, 2, 2)+failures)
	got.wantSteps(t, "2 Completed")
	wantFlags(t, got.runs[0], "note: "+outsideSteps+"3 of 3 operations failed, limit 5%")
}

func TestCriteriaThatTheInputCannotSupportAreRefused(t *testing.T) {
	k6 := sample(t, "k6.json")
	read(t, Options{Operations: []string{"hom"}}, k6).wantError(t, `unknown operation type "hom"`)

	for test, want := range map[string]string{
		"each_user_completed_at_least: {count: 1}":           "needs a user for each operation",
		"failures_more_than: {count: 1, operations: [shop]}": `unknown operation type "shop"`,
		"failures_more_than: {count: 1, operations: []}":     "its list of operations is empty",
	} {
		options := withCriteria(t, "throughput_instability_criteria: {"+test+"}")
		read(t, options, k6).wantError(t, want)
	}
}

func TestOnlyAStableStepHasFigures(t *testing.T) {
	got := read(t, Options{}, sample(t, "vegeta.csv"))
	got.wantSteps(t, "2 Completed", "4 StabilityNotAchieved")

	good, bad := got.runs[0], got.runs[1]
	if good.Failed() || !slices.Equal(good.Ungraded, []string{"failure_rate"}) {
		t.Errorf("the good step is %s, with %v ungraded", good.Status, good.Ungraded)
	}
	if !bad.Failed() || len(bad.Metrics) > 0 || bad.Step.StableAt != nil {
		t.Errorf("the bad step is %s, with the metrics %v", bad.Status, bad.Metrics)
	}
}
