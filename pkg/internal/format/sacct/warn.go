package sacct

import (
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// distortions returns a flag for each thing that makes the workload's figures mislead.
func (l *jobLog) distortions(w *record.Workload) []record.Flag {
	// A message is "" where there is nothing to say.
	messages := []string{
		countWarning(l.running, "running job", "counted with the time so far, which shortens the durations"),
		countWarning(l.neverStarted, "job", "never started, and counted with a duration of 0, as a small job would"),
		countWarning(l.waitingArrays, "waiting array", "counted as one job each; sacct --array lists their tasks"),
		countWarning(l.repeatedIDs, "row", "with the id of an earlier one, as of a requeued job, counted again"),
		l.earlyJobsWarning(w.HoursObserved),
		burstVolumeWarning(w),
	}

	var flags []record.Flag
	for _, message := range messages {
		if message != "" {
			flags = append(flags, record.Flag{Type: record.FlagDistorted, Message: message})
		}
	}
	return flags
}

func countWarning(count int, noun, effect string) string {
	if count == 0 {
		return ""
	}
	return phrase.Count(count, noun) + " " + effect
}

// sacct lists every job that ran in the window that it was asked for, and a few
// of those were submitted long before. They stretch the time axis over hours
// that the log does not cover. That is suspected when all of these hold.
const (
	// minJobsForEarly is the least number of jobs in the log.
	minJobsForEarly = 20
	// earlyJobShare is the share of the jobs that are taken as the early ones.
	earlyJobShare = 0.05
	// minEarlyHours and minEarlyHourShare are how much of the axis those jobs have to themselves.
	minEarlyHours     = 24
	minEarlyHourShare = 0.25
)

func (l *jobLog) earlyJobsWarning(hoursObserved int) string {
	if len(l.jobs) < minJobsForEarly || l.options.ActiveHoursOnly {
		return ""
	}

	hours := lists.Map(l.jobs, func(j job) int64 { return j.hour })
	slices.Sort(hours)
	earlyJobs := max(1, int(earlyJobShare*float64(len(hours))))
	restStart := hours[earlyJobs]
	earlyHours := restStart - hours[0]
	if earlyHours < minEarlyHours || float64(earlyHours) < minEarlyHourShare*float64(hoursObserved) {
		return ""
	}

	subject := phrase.Count(earlyJobs, "early submission")
	verb := phrase.Verb(earlyJobs, "makes", "make")
	since := time.Unix(restStart*secondsPerHour, 0).UTC().Format("2006-01-02T15:04")
	return fmt.Sprintf("%s %s up %d of the %d hours, which lowers every rate; "+
		"if the log's window starts later, give `--since %s`", subject, verb, earlyHours, hoursObserved, since)
}

// burstVolumeWarning speaks up if the suggested bursts alone would make more jobs than the log has.
func burstVolumeWarning(w *record.Workload) string {
	implied := jobsPerHourInBursts(w.Small) + jobsPerHourInBursts(w.Heavy)
	actual := *w.ArrivalsPerHour.Mean
	if implied <= actual {
		return ""
	}
	return fmt.Sprintf("the suggested flags imply %s jobs an hour in bursts, but the log has %s in all; "+
		"lower `--burst-event-quantile`", phrase.Number(implied), phrase.Number(actual))
}

func jobsPerHourInBursts(bursts record.Bursts) float64 {
	if bursts.Jobs == nil {
		return 0
	}
	return bursts.EventProb * midpoint(*bursts.Jobs)
}
