package sacct

import (
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// Early submissions are at most this share of the jobs, yet make up at least this share of the time axis.
const (
	earlyJobs  = 0.05
	earlyHours = 0.25
)

// warn flags what distorts the statistics.
func (l *log) warn(w *record.Workload) {
	raise := func(format string, args ...any) {
		w.Flags = append(w.Flags, record.Flag{Type: record.FlagDistorted, Message: fmt.Sprintf(format, args...)})
	}
	counted := func(n int, noun, effect string) {
		if n > 0 {
			raise("%s %s", phrase.Count(n, noun), effect)
		}
	}
	counted(l.running, "running job", "counted with the time so far, which shortens the durations")
	counted(l.neverStarted, "job", "never started, and counted with a duration of 0, as a small job would")
	counted(l.arrays, "waiting array", "counted as one job each; sacct --array lists their tasks")
	counted(l.repeated, "row", "with the id of an earlier one, as of a requeued job, counted again")
	hours := make([]int64, len(l.jobs))
	for i, j := range l.jobs {
		hours[i] = j.hour
	}
	slices.Sort(hours)
	early := max(1, int(earlyJobs*float64(len(hours))))
	if len(hours) >= 20 && !l.options.ActiveHoursOnly {
		if lead := hours[early] - hours[0]; lead >= 24 && float64(lead) >= earlyHours*float64(w.HoursObserved) {
			raise("%s %s up %d of the %d hours, which lowers every rate; if the log's window starts later, give `--since %s`",
				phrase.Count(early, "early submission"), phrase.Verb(early, "makes", "make"), lead, w.HoursObserved, time.Unix(3600*hours[early], 0).UTC().Format("2006-01-02T15:04"))
		}
	}
	implied := 0.0
	for _, b := range [...]record.Bursts{w.Small, w.Heavy} {
		if b.Jobs != nil {
			implied += b.EventProb * (b.Jobs.Low + b.Jobs.High) / 2
		}
	}
	if actual := *w.ArrivalsPerHour.Mean; implied > actual {
		raise("the suggested flags imply %s jobs an hour in bursts, but the log has %s in all; lower `--burst-event-quantile`", phrase.Number(implied), phrase.Number(actual))
	}
}
