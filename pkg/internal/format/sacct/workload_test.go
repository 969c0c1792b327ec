package sacct

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/record"
)

// jobsAt returns rows for so many like jobs, submitted so many hours into March 2026. They have no ids.
func jobsAt(hour, count int, elapsed string, cores, nodes int) string {
	submitted := time.Date(2026, time.March, 1, hour, 0, 0, 0, time.UTC).Format("2006-01-02T15:04:05")
	return strings.Repeat(fmt.Sprintf("|%s|%s|%d|%d\n", submitted, elapsed, cores, nodes), count)
}

// smallJobsAt is jobsAt for jobs of an hour on four cores.
func smallJobsAt(hour, count int) string {
	return jobsAt(hour, count, "01:00:00", 4, 1)
}

func warningsOf(w *record.Workload) []string {
	var messages []string
	for _, flag := range w.Flags {
		messages = append(messages, flag.Message)
	}
	return messages
}

func TestIdleHoursCountTowardsTheArrivalRate(t *testing.T) {
	text := pipeHeader + smallJobsAt(0, 3) + smallJobsAt(3, 1)

	// The hours have 3, 0, 0 and 1 jobs: the squared deviations from 1 add up to 6.
	w := workloadOf(t, text, Defaults())
	wantNear(t, "mean", w.ArrivalsPerHour.Mean, 1)
	wantNear(t, "deviation", w.ArrivalsPerHour.Std, math.Sqrt(6.0/3))

	activeOnly := Defaults()
	activeOnly.ActiveHoursOnly = true
	w = workloadOf(t, text, activeOnly)
	wantNear(t, "mean of the active hours", w.ArrivalsPerHour.Mean, 2)
	wantNear(t, "deviation of the active hours", w.ArrivalsPerHour.Std, math.Sqrt2)
}

func TestACorrelationNeedsBothSeriesToVary(t *testing.T) {
	// The durations are 1, 2 and 3 on 1, 3 and 2 nodes, all of 4 cores.
	text := pipeHeader + jobsAt(0, 1, "3600", 4, 1) + jobsAt(0, 1, "7200", 12, 3) + jobsAt(0, 1, "10800", 8, 2)

	w := workloadOf(t, text, Defaults())
	wantNear(t, "deviation of the durations", w.DurationHours.Std, 1)
	wantNear(t, "correlation with nodes", w.CorrDurationNodes, 0.5)
	if w.CorrDurationCores != nil || w.ArrivalsPerHour.Std != nil {
		t.Error("a statistic that is undefined has a value")
	}
}

func TestBurstsAreWhatExceedsTheUsualHour(t *testing.T) {
	// Five active hours of ten have 2, 2, 2, 4 and 62 small jobs. The median is 2, so the excesses are 2 and 60.
	text := pipeHeader + smallJobsAt(0, 2) + smallJobsAt(1, 2) + smallJobsAt(2, 2) + smallJobsAt(3, 4) +
		jobsAt(9, 62, "02:30:00", 16, 2)

	w := workloadOf(t, text, Defaults())
	small := w.Small
	if small.JobsInClass != 72 || small.Baseline != 2 || small.BurstHours != 1 {
		t.Errorf("got %+v", small)
	}
	wantNear(t, "event probability", &small.EventProb, 0.1)
	wantNear(t, "volume probability", &small.VolumeProb, 62.0/(10*150))

	want := "--wg-burst-small-prob 0.1000 --wg-burst-heavy-prob 0.0000 " +
		"--wg-burst-small-jobs-min 60 --wg-burst-small-jobs-max 60 " +
		"--wg-burst-small-duration-min 2 --wg-burst-small-duration-max 3 " +
		"--wg-burst-small-nodes-min 2 --wg-burst-small-nodes-max 2 " +
		"--wg-burst-small-cores-min 8 --wg-burst-small-cores-max 8"
	if w.SuggestedFlags != want {
		t.Errorf("got  %s\nwant %s", w.SuggestedFlags, want)
	}
}

func TestAJobOnTheEdgeOfAClassBelongsToIt(t *testing.T) {
	text := pipeHeader +
		jobsAt(0, 1, "08:00:00", 32, 2) + jobsAt(0, 1, "08:00:01", 32, 2) +
		jobsAt(0, 1, "3-00:00:00", 128, 4) + jobsAt(0, 1, "3-00:00:00", 127, 4)

	w := workloadOf(t, text, Defaults())
	if w.Small.JobsInClass != 1 || w.Heavy.JobsInClass != 1 {
		t.Errorf("got %d small jobs and %d heavy ones", w.Small.JobsInClass, w.Heavy.JobsInClass)
	}
}

func TestJobsWhoseFiguresMisleadAreFlagged(t *testing.T) {
	text := `JobID|State|Submit|Elapsed|NCPUS|NNodes
1|RUNNING|2026-03-01T08:00:00|60|4|1
2|PENDING|2026-03-01T08:00:00|0|4|1
3_[1-9]|PENDING|2026-03-01T08:00:00|0|4|1
4|REQUEUED|2026-03-01T08:00:00|60|4|1
4|COMPLETED|2026-03-01T08:00:00|60|4|1
5_10+|COMPLETED|2026-03-01T08:00:00|60|4|1
5_10+|COMPLETED|2026-03-01T08:00:00|60|4|1
`
	got := warningsOf(workloadOf(t, text, Defaults()))
	starts := []string{"1 running job ", "2 jobs never started", "1 waiting array ", "1 row with the id of an earlier"}
	if !slices.EqualFunc(got, starts, strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, starts)
	}
}

func TestAnEarlySubmissionThatStretchesTheAxisIsFlagged(t *testing.T) {
	text := pipeHeader + smallJobsAt(0, 1) + smallJobsAt(48, 10) + smallJobsAt(49, 10)

	got := warningsOf(workloadOf(t, text, Defaults()))
	want := "1 early submission makes up 48 of the 50 hours, which lowers every rate; " +
		"if the log's window starts later, give `--since 2026-03-03T00:00`"
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBurstsThatOutnumberTheJobsAreFlagged(t *testing.T) {
	options := Defaults()
	options.BaselineQuantile = 0
	options.Small.Burst.Low = 1

	// Three hours of four have a burst, and the largest, of 40 jobs, is taken as their size.
	text := pipeHeader + smallJobsAt(0, 1) + smallJobsAt(1, 2) + smallJobsAt(2, 2) + smallJobsAt(3, 41)

	got := warningsOf(workloadOf(t, text, options))
	want := "the suggested flags imply 30.0 jobs an hour in bursts, but the log has 11.5 in all"
	if len(got) != 1 || !strings.HasPrefix(got[0], want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
