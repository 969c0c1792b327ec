package wording

import (
	"fmt"
	"math"
	"slices"
	"time"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// Date gives the day of a record's time, in UTC, or "" if there is no time.
func Date(stamp string) string {
	moment, ok := parse.Time(stamp)
	if !ok {
		return ""
	}
	return moment.UTC().Format(time.DateOnly)
}

// ShortPoint names a point of a history in little room. One that is only a moment loses its seconds.
func ShortPoint(at record.Value) string {
	const maxLength = 24

	if moment, err := time.Parse(time.RFC3339Nano, at.String()); err == nil {
		return moment.UTC().Format("2006-01-02 15:04")
	}
	return phrase.Shorten(dataset.PointName(at), maxLength)
}

// HistoryPoint names a point for a sentence, as in "commit 3f2a9c1". A date or a folder needs no word before it.
func HistoryPoint(by string, at record.Value) string {
	_, isNumber := at.Float()
	if by == record.ByRun && !isNumber {
		return ShortPoint(at)
	}
	return by + " " + ShortPoint(at)
}

// ChangeSize gives a change in percent, with its sign.
func ChangeSize(change record.Change) string {
	if change.Percent == nil {
		return "from 0"
	}
	return phrase.Signed(*change.Percent)
}

// IsDrift reports whether a flag of a history says that it moved step by step.
func IsDrift(flag record.Flag) bool { return flag.Type == record.FlagDrift }

// Drifts reports whether a series has such a flag. Its levels then do not describe it.
func Drifts(s *dataset.Series) bool { return slices.ContainsFunc(s.Flags, IsDrift) }

// FirmChanges counts the firm changes of some series, as in "3 firm changes in 2 of 4 series", and their drifts.
func FirmChanges(all []*dataset.Series) string {
	drifts := len(lists.Filter(all, Drifts))
	switch {
	case drifts == 0:
		return countFirmChanges(all)
	case len(dataset.Shifts(all, true)) > 0:
		return countFirmChanges(all) + ", and " + phrase.Count(drifts, "drift")
	case len(all) == 1:
		return "A drift"
	}
	return fmt.Sprintf("A drift in %d of %d series", drifts, len(all))
}

// NewestChange says how far the newest value that a gate judged is from its level, as in "+31.0%".
func NewestChange(check *record.HistoryCheck) string {
	percent := record.Finite(100 * ((check.Newest - check.Reference) / math.Abs(check.Reference)))
	return ChangeSize(record.Change{Percent: percent})
}

func countFirmChanges(all []*dataset.Series) string {
	shifts := dataset.Shifts(all, true)
	changed := lists.Distinct(lists.Map(shifts, func(shift dataset.Shift) *dataset.Series { return shift.Series }))
	searched := lists.Filter(all, func(s *dataset.Series) bool { return s.Level != nil })

	switch {
	case len(searched) == 0:
		return "No series could be searched for changes"
	case len(shifts) == 0 && len(all) == 1:
		return "No firm change"
	case len(shifts) == 0:
		return fmt.Sprintf("No firm change in %d series", len(searched))
	case len(all) == 1:
		return phrase.Count(len(shifts), "firm change")
	}
	return fmt.Sprintf("%s in %d of %d series", phrase.Count(len(shifts), "firm change"), len(changed), len(searched))
}

// HistorySpan says how far the series reach, as in "40 commits, from 2026-03-01 to 2026-04-09".
func HistorySpan(all []*dataset.Series) string {
	longest := slices.MaxFunc(all, func(a, b *dataset.Series) int { return len(a.Points) - len(b.Points) })
	points := longest.Points
	if longest.Order == record.OrderTime && longest.By != record.ByRun {
		points = pointsOfAll(all, longest)
	}

	text := phrase.Count(len(points), "point")
	switch {
	case slices.Contains([]string{"commit", "build", "version"}, longest.By):
		text = phrase.Count(len(points), longest.By)
	case longest.By != record.ByRun:
		text += " by " + longest.By
	}
	if len(points) < 2 {
		return text
	}

	first, last := points[0], points[len(points)-1]
	from, to := Date(first.Time), Date(last.Time)
	if from == "" || from >= to {
		from, to = ShortPoint(first.At), ShortPoint(last.At)
	}
	return fmt.Sprintf("%s, from %s to %s", text, from, to)
}

// pointsOfAll adds to the points of one series those that only others of its kind have, in the order of their times.
func pointsOfAll(all []*dataset.Series, longest *dataset.Series) []record.HistoryPoint {
	var points []record.HistoryPoint
	seen := map[record.Value]bool{}
	for _, s := range slices.Concat([]*dataset.Series{longest}, all) {
		if s.By != longest.By || s.Order != longest.Order {
			continue
		}
		for _, p := range s.Points {
			if !seen[p.At] {
				seen[p.At] = true
				points = append(points, p)
			}
		}
	}

	slices.SortStableFunc(points, func(a, b record.HistoryPoint) int { return dataset.CompareTimes(a.Time, b.Time) })
	return points
}

// GateResult words the verdict of a gate.
func GateResult(verdict string) string {
	switch verdict {
	case record.GateFail:
		return "The gate failed"
	case record.GatePass:
		return "The gate passed"
	}
	return "The gate is inconclusive"
}
