package history

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// numericSettingFlags finds a column of numbers, such as threads, that has the same few values at point after point.
// The medians of the other columns then pool unlike runs.
func numericSettingFlags(tracks []*track) []record.Flag {
	for _, k := range tracks {
		if len(tracks) < 2 || !k.inferred || k.unit != "" || unit.Better(k.name, "") != "" {
			continue
		}

		valueOf := map[*entry]string{}
		for _, s := range k.samples {
			valueOf[s.entry] = record.Number(s.value).String()
		}
		runs := lists.Map(k.samples, func(s sample) *entry { return s.entry })
		c := courseOf(runs, func(e *entry) string { return valueOf[e] })

		// Each value of a setting is at most of the points, or else they take turns, each as often as the others.
		isAtMostPoints := 2*c.shared > c.points && 4*c.visits >= 3*c.values*c.points
		if c.points >= minSegment && c.values > 1 && (isAtMostPoints || cycles(k.samples, c.values)) {
			fix := "bx-history --also " + phrase.ShellWord(k.name)
			message := fmt.Sprintf("%s looks like a setting, but being numeric is followed as a metric; "+
				"part the series by it with `%s`", k.name, fix)
			flag := record.Flag{Type: record.FlagMixed, Basis: record.BasisNumericSetting, Message: message, Fix: fix}
			return []record.Flag{flag}
		}
	}
	return nil
}

// cycles reports whether the samples repeat a round of so many values, several times.
func cycles(samples []sample, values int) bool {
	for i := values; i < len(samples); i++ {
		if samples[i].value != samples[i-values].value {
			return false
		}
	}
	return len(samples) >= minSegment*values
}

// flagIncomplete passes on the newest flag which says that a run's figures flatter it.
func (s *series) flagIncomplete() {
	for _, own := range slices.Backward(s.samples) {
		if flag := own.incomplete(s.Metric); flag != nil {
			s.Flags = append(s.Flags, *flag)
			return
		}
	}
}

// flagBursts warns if runs that are each a point come in bursts, as the repeats of one job do.
func (s *series) flagBursts() {
	// In a burst, the usual interval is less than this share of the mean one.
	const burstShare = 0.02

	if s.timeline.isKeyed || s.Order != record.OrderTime || len(s.Points) < minPoints {
		return
	}

	span := s.pointAt(len(s.Points)-1).micros - s.pointAt(0).micros
	if s.usualInterval() < burstShare*float64(span)/float64(len(s.Points)-1) {
		s.Flags = append(s.Flags, record.Flag{
			Type: record.FlagNote,
			Message: "the runs come in bursts, and as single points they may raise false alarms; " +
				"gather each burst with `--by day` or `--by KEY`",
		})
	}
}

// incomplete returns the run's flag which says that part of its work is missing from a metric, or nil.
func (e *entry) incomplete(metricName string) *record.Flag {
	if e.trouble == nil {
		return nil
	}
	for _, flag := range e.trouble.flags {
		if flag.Type == record.FlagIncomplete && (flag.Metric == "" || flag.Metric == metricName) {
			return &flag
		}
	}
	return nil
}
