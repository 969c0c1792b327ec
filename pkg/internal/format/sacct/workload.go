// Package sacct describes the jobs in Slurm's accounting output, and suggests
// the burst settings with which powersched's generator would imitate them.
package sacct

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A Class bounds jobs, from above if it is the small one and else from below.
type Class struct {
	Hours, Nodes, Cores float64
	// Burst is the assumed range of jobs in a burst.
	Burst [2]float64
}

// Options are the choices in describing a log.
type Options struct {
	Small, Heavy Class
	// ActiveHoursOnly leaves hours without a submission out of the time axis.
	ActiveHoursOnly                 bool
	BaselineQuantile, EventQuantile float64
	RangeQuantiles                  [2]float64
	// Since and Until bound the submit time; a zero one does not.
	Since, Until time.Time
}

// Defaults returns powersched's choices.
func Defaults() Options {
	return Options{Small: Class{8, 2, 16, [2]float64{50, 250}}, Heavy: Class{72, 4, 32, [2]float64{1, 12}},
		BaselineQuantile: 0.5, EventQuantile: 0.75, RangeQuantiles: [2]float64{0.1, 0.9}}
}

// Describe reads one log. The problems are its first bad rows.
func Describe(file *source.File, options Options) (*record.Workload, []*record.Problem, error) {
	content, err := file.Open()
	if err != nil {
		return nil, nil, err
	}
	defer content.Close()
	if content.IsLFSPointer() {
		return nil, nil, source.ErrLFSPointer
	}
	l := &log{source: file.Name, options: &options, seen: map[string]bool{}}
	if err := (&table{l.readHeader, l.readRow, l.skip}).read(content, file.Limits); err != nil {
		return nil, nil, err
	}
	if len(l.jobs) == 0 {
		return nil, l.problems, fmt.Errorf("it holds no job that can be used; %s%s", phrase.Count(l.steps, "job step"), skippedWords(l.skipped))
	}
	return l.describe(), l.problems, nil
}

func skippedWords(skipped record.Map[int]) (text string) {
	for _, cause := range skipped {
		text += fmt.Sprintf("; %s: %s", cause.Key, phrase.Count(cause.Value, "row"))
	}
	return text
}

func pick(jobs []job, value func(job) float64) []float64 {
	values := make([]float64, len(jobs))
	for i, j := range jobs {
		values[i] = value(j)
	}
	return values
}

func durationOf(j job) float64 { return j.duration }
func nodesOf(j job) float64    { return j.nodes }
func coresOf(j job) float64    { return j.cores }

func moments(values []float64) record.Moments {
	return record.Moments{Mean: record.Finite(stats.Mean(values)), Std: record.Finite(stats.Std(values, 1))}
}

func correlation(x, y []float64) *float64 {
	if !(stats.Std(x, 1) > 0 && stats.Std(y, 1) > 0) {
		return nil
	}
	return record.Finite(stat.Correlation(x, y, nil))
}

func (l *log) describe() *record.Workload {
	// Only the hours with jobs are held, since one stray date can make the axis huge.
	arrivals := map[int64]float64{}
	for _, j := range l.jobs {
		arrivals[j.hour]++
	}
	active := slices.Sorted(maps.Keys(arrivals))
	w := &record.Workload{Source: l.source, Jobs: len(l.jobs), StepRows: l.steps, Skipped: l.skipped,
		ActiveHours: len(active), HoursObserved: int(active[len(active)-1]-active[0]) + 1}
	if l.options.ActiveHoursOnly {
		w.HoursObserved = w.ActiveHours
	}
	for _, cause := range l.skipped {
		w.SkippedRows += cause.Value
	}
	hours := float64(w.HoursObserved)
	mean := float64(w.Jobs) / hours
	squares := (hours - float64(len(active))) * mean * mean
	for _, hour := range active {
		squares += (arrivals[hour] - mean) * (arrivals[hour] - mean)
	}
	w.ArrivalsPerHour = record.Moments{Mean: &mean, Std: record.Finite(math.Sqrt(squares / (hours - 1)))}
	durations, nodes, cores := pick(l.jobs, durationOf), pick(l.jobs, nodesOf), pick(l.jobs, coresOf)
	w.DurationHours, w.Nodes, w.Cores = moments(durations), moments(nodes), moments(cores)
	w.CorrDurationNodes, w.CorrDurationCores = correlation(durations, nodes), correlation(durations, cores)
	small, heavy := l.options.Small, l.options.Heavy
	w.Small = l.bursts(active, hours, small.Burst, func(j job) bool { return j.duration <= small.Hours && j.nodes <= small.Nodes && j.cores <= small.Cores })
	w.Heavy = l.bursts(active, hours, heavy.Burst, func(j job) bool { return j.duration >= heavy.Hours && j.nodes >= heavy.Nodes && j.cores >= heavy.Cores })
	w.SuggestedFlags = suggest(w)
	l.warn(w)
	return w
}

func (l *log) bursts(active []int64, hours float64, assumed [2]float64, inClass func(job) bool) (b record.Bursts) {
	jobs := slices.DeleteFunc(slices.Clone(l.jobs), func(j job) bool { return !inClass(j) })
	perHour := map[int64]float64{}
	for _, j := range jobs {
		perHour[j.hour]++
	}
	counts := make([]float64, len(active))
	for i, hour := range active {
		counts[i] = perHour[hour]
	}
	b.JobsInClass, b.Baseline = len(jobs), stats.Quantile(counts, l.options.BaselineQuantile)
	var excesses []float64
	var events, volume float64
	for _, count := range counts {
		if excess := count - b.Baseline; excess > 0 {
			if excesses, volume = append(excesses, excess), volume+excess; excess >= assumed[0] {
				events++
			}
		}
	}
	b.EventProb, b.VolumeProb = events/hours, min(1, volume/(hours*(assumed[0]+assumed[1])/2))
	least := stats.Quantile(excesses, l.options.EventQuantile)
	excesses = slices.DeleteFunc(excesses, func(excess float64) bool { return excess < least })
	if b.BurstHours = len(excesses); b.BurstHours > 0 {
		jobs = slices.DeleteFunc(jobs, func(j job) bool { return perHour[j.hour]-b.Baseline < least })
	}
	b.Jobs, b.Duration, b.Nodes, b.Cores = l.spread(excesses), l.spread(pick(jobs, durationOf)), l.spread(pick(jobs, nodesOf)), l.spread(pick(jobs, coresOf))
	return b
}

func (l *log) spread(values []float64) *record.Interval {
	if len(values) == 0 {
		return nil
	}
	low := max(1, math.Floor(stats.Quantile(values, l.options.RangeQuantiles[0])))
	return &record.Interval{Low: low, High: max(low, math.Ceil(stats.Quantile(values, l.options.RangeQuantiles[1])))}
}

// suggest leaves out each flag that the log gives no value for.
func suggest(w *record.Workload) string {
	flags := []string{fmt.Sprintf("--wg-burst-small-prob %.4f --wg-burst-heavy-prob %.4f", w.Small.EventProb, w.Heavy.EventProb)}
	for i, b := range [...]record.Bursts{w.Small, w.Heavy} {
		for j, ends := range [...]*record.Interval{b.Jobs, b.Duration, b.Nodes, b.Cores} {
			if ends != nil {
				flags = append(flags, fmt.Sprintf("--wg-burst-%s-%s-min %.0f --wg-burst-%[1]s-%[2]s-max %.0[4]f",
					[...]string{"small", "heavy"}[i], [...]string{"jobs", "duration", "nodes", "cores"}[j], ends.Low, ends.High))
			}
		}
	}
	return strings.Join(flags, " ")
}
