package cv

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// ownFlags are raised here, and so are not carried over from an earlier stat.
var ownFlags = []string{record.FlagOutlier, record.FlagWarmup, record.FlagDrift, record.FlagErrors, record.FlagStraggler}

// With these levels about one clean series of ten runs in twenty gets some flag.
const (
	outlierLevel = 0.05
	orderLevel   = 0.015
	// outlierFloor keeps rounded values from raising alarms.
	outlierFloor = 0.05
	// minOrderedRuns is where the tests of order begin to have any power.
	minOrderedRuns = 4
)

// onLogs returns the logarithms where there are any, since noise scales with the value.
func onLogs(values []float64) []float64 {
	if logs, ok := stats.Logs(values); ok {
		return logs
	}
	return values
}

// findOutlier returns the one run that stands out, and its offset from the median as a fraction.
func findOutlier(values, logs []float64) (index int, offset float64, found bool) {
	index, p := stats.Outlier(logs)
	if !(p < outlierLevel) {
		return 0, 0, false
	}
	median := stats.Median(values)
	offset = (values[index] - median) / math.Abs(median)
	return index, offset, math.Abs(offset) > outlierFloor
}

func offsetWords(offset float64) string {
	switch {
	case math.IsInf(offset, 0):
		return "far from"
	case offset < 0:
		return phrase.Percent(-100*offset) + " below"
	}
	return phrase.Percent(100*offset) + " above"
}

func runName(s *record.Stat, index int) string {
	if s.Runs == nil || s.Runs[index].Source == "" || s.Runs[index].Source == source.StdinName {
		return fmt.Sprintf("run %d of %d", index+1, len(s.Values))
	}
	file := s.Runs[index].Source
	if index > 0 && s.Runs[index-1].Source == file || index+1 < len(s.Runs) && s.Runs[index+1].Source == file {
		return fmt.Sprintf("run %d of %d (in %s)", index+1, len(s.Values), file)
	}
	return file
}

// A suspect is a stat whose noise is being explained.
type suspect struct {
	*record.Stat
	options *Options
}

// raise flags a cause. index is the run at fault, or -1.
func (s suspect) raise(kind string, index int, cvWithout float64, format string, args ...any) {
	flag := record.Flag{Type: kind, Message: fmt.Sprintf(format, args...)}
	if index >= 0 && s.Runs != nil {
		flag.Source, flag.Run = s.Runs[index].Source, s.Runs[index].Run
	}
	if without := record.Finite(100 * cvWithout); without != nil && s.CV != nil {
		flag.CVWithout, flag.GradeWithout = without, Grade(*without, s.options.Thresholds)
		flag.Cause = flag.Message
		flag.Message += "; without that the CV is " + phrase.Percent(*without)
	}
	s.Flags = append(s.Flags, flag)
}

func (s suspect) cvOf(values []float64) float64 {
	if len(values) < 2 {
		return math.NaN()
	}
	return stats.Std(values, s.options.DDOF) / math.Abs(stats.Mean(values))
}

func (s suspect) flagCauses() {
	// Most steady series need no test at all.
	if reach := outlierFloor * math.Abs(*s.Median); !s.Ordered && *s.Max-*s.Median <= reach && *s.Median-*s.Min <= reach {
		return
	}
	logs, warmup := onLogs(s.Values), false
	if s.Ordered && s.N >= minOrderedRuns {
		_, pDrift, _ := stats.Drift(logs)
		if pWarmup := stats.Warmup(logs); pWarmup < orderLevel && !(pDrift < pWarmup) {
			warmup = true
			rest := stats.Mean(s.Values[1:])
			s.raise(record.FlagWarmup, 0, s.cvOf(s.Values[1:]), "the first run, %s, is %s the others, like a warm-up",
				runName(s.Stat, 0), offsetWords((s.Values[0]-rest)/math.Abs(rest)))
		} else if pDrift < orderLevel {
			slope, _, residual := stats.Drift(s.Values)
			s.raise(record.FlagDrift, -1, residual/math.Abs(*s.Mean), "the runs change over time, by %s of the mean from first to last",
				phrase.Signed(100*slope*float64(s.N-1)/math.Abs(*s.Mean)))
		}
	}
	if i, offset, found := findOutlier(s.Values, logs); found && (!warmup || i > 0) {
		s.raise(record.FlagOutlier, i, s.cvOf(slices.Delete(slices.Clone(s.Values), i, i+1)), "%s is an outlier, %s the median", runName(s.Stat, i), offsetWords(offset))
	}
}

func (s suspect) flagErrors() {
	var clean []float64
	worst := slices.IndexFunc(s.Runs, func(r record.RunRef) bool { return r.Errors > 0 })
	if worst < 0 {
		return
	}
	for i, run := range s.Runs {
		if run.Errors == 0 {
			clean = append(clean, s.Values[i])
		} else if run.Errors > s.Runs[worst].Errors {
			worst = i
		}
	}
	others := ""
	if n := s.N - len(clean) - 1; n > 0 {
		others = ", and some in " + phrase.Count(n, "other run")
	}
	run := s.Runs[worst]
	s.raise(record.FlagErrors, worst, s.cvOf(clean), "%d of %d requests failed in %s%s", run.Errors, max(run.Requests, run.Errors), runName(s.Stat, worst), others)
}

// drop removes missing values, and those that the user asked to leave out.
func drop(s *record.Stat, options *Options) {
	remove := func(reason func(i int) (why string, removed bool)) {
		var values record.Series
		var runs []record.RunRef
		for i, x := range s.Values {
			var run record.RunRef
			if s.Runs != nil {
				run = s.Runs[i]
			}
			why, removed := reason(i)
			switch {
			case math.IsNaN(x):
			case removed:
				s.Dropped = append(s.Dropped, record.Dropped{Run: run.Run, Source: run.Source, Value: x, Reason: why})
				last := &s.Dropped[len(s.Dropped)-1]
				last.Option, last.Note, _ = strings.Cut(why, ", ")
			case s.Runs != nil:
				runs = append(runs, run)
				fallthrough
			default:
				values = append(values, x)
			}
		}
		s.Values, s.Runs = values, runs
	}
	if options.DropFirst > 0 || slices.ContainsFunc(s.Values, math.IsNaN) {
		why := fmt.Sprintf("--drop-first %d", options.DropFirst)
		if !s.Ordered {
			why += ", in the order listed, as the order of the runs is not known"
		}
		remove(func(i int) (string, bool) { return why, i < options.DropFirst })
	}
	if options.DropOutliers && len(s.Values) > 0 {
		if outlier, _, found := findOutlier(s.Values, onLogs(s.Values)); found {
			remove(func(i int) (string, bool) { return "--drop-outliers", i == outlier })
		}
	}
}

// A straggler is worse than the median of its peers by this fraction, and by
// this many times their median distance from it.
const (
	stragglerFloor     = 0.1
	stragglerDistances = 5
)

// Stragglers returns how much worse than the median each value is, as a
// fraction, for those that stand out in the worse direction, and 0 for the rest.
func Stragglers(values []float64, better string) []float64 {
	offsets := make([]float64, len(values))
	if len(values) < 3 || better == "" {
		return offsets
	}
	median, distances := stats.Median(values), make([]float64, len(values))
	for i, x := range values {
		distances[i] = math.Abs(x - median)
	}
	limit := max(stragglerFloor*math.Abs(median), stragglerDistances*stats.Median(distances))
	for i, x := range values {
		if distances[i] > limit && (x > median) == (better == record.Lower) {
			offsets[i] = (x - median) / math.Abs(median)
		}
	}
	return offsets
}

// flagStragglers compares the ranks of a job, which unlike other axes should all be alike.
func flagStragglers(setup []*record.Stat) {
	axis := setup[0].Axis
	if setup[0].Roles.Get(axis) != record.RolePeer {
		return
	}
	measured := slices.DeleteFunc(slices.Clone(setup), func(s *record.Stat) bool { return s.Mean == nil || s.Ungraded })
	for _, ranks := range lists.Partition(measured, func(s *record.Stat) string { return s.Metric }) {
		means := make([]float64, len(ranks))
		for i, s := range ranks {
			means[i] = *s.Mean
		}
		for i, offset := range Stragglers(means, ranks[0].Better) {
			if s := ranks[i]; offset != 0 {
				s.Flags = append(s.Flags, record.Flag{Type: record.FlagStraggler,
					Message: fmt.Sprintf("%s %s is slow: its %s is %s the median %s's", axis, s.Config.Get(axis), s.Metric, offsetWords(offset), axis)})
			}
		}
	}
}
