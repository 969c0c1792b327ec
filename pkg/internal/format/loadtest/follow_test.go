package loadtest

import (
	"io"
	"strings"
	"testing"
	"time"
)

func follow(t *testing.T, options Options, text string) (*Follower, *result) {
	t.Helper()
	follower := &Follower{Options: &options}
	return follower, readStream(t, follower.Read, strings.NewReader(text))
}

func TestFollowingStopsAtTheFirstBadStep(t *testing.T) {
	// Operations take half a second at load 1, and a second at load 2.
	text := sample(t, "plain.jsonl") + `{"t0": 9, "t1": 9.5, "ok": true, "load": 3}`

	follower, got := follow(t, Options{MaxLatency: 750 * time.Millisecond}, text)
	got.wantSteps(t, "1 Completed", "2 StabilityNotAchieved")
	wantText(t, follower.Failure, "load 2: StabilityNotAchieved: mean latency 1.000 s, limit 750ms")
	wantText(t, got.runs[1].Step.LoadEnded, "a step was StabilityNotAchieved")
}

func TestFollowingSkipsRampsIdleTimeAndBadLines(t *testing.T) {
	_, got := follow(t, Options{}, plainOperations(0, 1, 1, 1, 2, 3, 3, 3, 3, 3)+`{"t0":1}`)
	got.wantSteps(t, "1 Completed", "3 Completed")
	got.wantProblems(t, "in:11: t1 is missing")
	got.wantNote(t, "in: 10 operations, 0 failed, in 2 steps; "+
		"1 brief load taken for ramps (see --min-step); 1 unusable line")
}

func TestALateOperationDoesNotBringItsStepBack(t *testing.T) {
	lines := strings.SplitAfter(plainOperations(1, 1, 1, 2, 2, 2, 2), "\n")
	late := `{"t0":2,"t1":4,"ok":true,"load":1}` + "\n"
	text := strings.Join(lines[:4], "") + late + strings.Join(lines[4:], "")

	_, got := follow(t, Options{}, text)
	got.wantSteps(t, "1 Completed", "2 Completed")
}

func TestAStepIsEmittedOnceThoughItsLoadGoesOn(t *testing.T) {
	_, got := follow(t, Options{Sample: time.Second}, sample(t, "k6.json"))
	got.wantSteps(t, "1 Completed")
	wantText(t, got.runs[0].Step.Criterion, "sampled for 1s, needed 1s; 1 success, needed 1")
}

func TestFollowingCountsUndeterminedSteps(t *testing.T) {
	follower, got := follow(t, Options{Sample: time.Minute}, sample(t, "plain.jsonl"))
	got.wantSteps(t, "1 Undetermined", "2 Undetermined")
	wantText(t, follower.Failure, "")
	wantText(t, strings.Join(follower.Doubts, "; "), "the data left 2 steps undetermined")
}

func TestFollowingStopsWhenTheLoadIsComplete(t *testing.T) {
	options := withCriteria(t, "load_completion_criteria: {completed_steps: 1}")

	follower, got := follow(t, options, sample(t, "plain.jsonl"))
	got.wantSteps(t, "1 Completed")
	wantText(t, got.runs[0].Step.LoadEnded, "1 step completed, limit 1")
	wantText(t, follower.Failure+strings.Join(follower.Doubts, "; "), "")
}

// Each step has one failure, which it tolerates.
func TestFollowingCountsTheFailuresOfTheWholeLoad(t *testing.T) {
	options := withCriteria(t, `
throughput_instability_criteria: {failures_more_than: {count: 1}}
load_completion_criteria: {failures_more_than: {count: 1}}`)
	lines := strings.SplitAfter(plainOperations(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3), "\n")
	for i := 2; i < len(lines); i += 4 {
		lines[i] = strings.Replace(lines[i], "true", "false", 1)
	}

	follower, got := follow(t, options, strings.Join(lines, ""))
	got.wantSteps(t, "1 Completed", "2 Completed")
	wantText(t, follower.Failure, "load 2: 2 failures in all, limit 1")
}

func TestTimersFireWhileTheInputIsOpenAndSilent(t *testing.T) {
	silent, writer := io.Pipe()
	t.Cleanup(func() { _ = writer.Close() })
	stream := io.MultiReader(strings.NewReader(plainOperations(5)), silent)

	follower := &Follower{Options: &Options{MaxWait: 200 * time.Millisecond}}
	readStream(t, follower.Read, stream).wantSteps(t, "5 StabilityNotAchieved")
}

func TestFollowingRefusesWhatItCannotJudge(t *testing.T) {
	_, got := follow(t, Options{}, sample(t, "interuss.json"))
	got.wantError(t, "read it without --follow")

	_, got = follow(t, Options{}, "hello\n")
	got.wantError(t, "it is no InterUSS report")

	options := withCriteria(t, "throughput_stability_criteria: {each_user_completed_at_least: {count: 1}}")
	_, got = follow(t, options, sample(t, "plain.jsonl"))
	got.wantError(t, "needs a user for each operation")
}
