package report

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// One bad run puts a flag on each of its metrics, so stats carry far more flags
// than a reader can take in. This file picks the flags that matter, and gathers
// those that are about the same thing. concerns.go then words each gathering.

// A result is one stat, with the point and setup that it belongs to.
type result struct {
	setup *dataset.Setup
	point *dataset.Point
	stat  *record.Stat
}

// resultsOf returns every result of a setup.
func resultsOf(setup *dataset.Setup) []result {
	var results []result
	for _, point := range setup.Points {
		for _, stat := range point.Stats {
			results = append(results, result{setup: setup, point: point, stat: stat})
		}
	}
	return results
}

// subject names the result within its setup, as in "latency at threads 4".
func (r result) subject() string {
	if len(r.setup.Points) == 1 {
		return r.stat.Metric
	}
	return fmt.Sprintf("%s at %s %s", r.stat.Metric, r.setup.Axis, r.point.Place())
}

// compareNoise orders results by their CVs. One without a CV counts as the steadiest.
func compareNoise(a, b result) int {
	return cmp.Compare(cvOrZero(a.stat), cvOrZero(b.stat))
}

func cvOrZero(stat *record.Stat) float64 {
	if stat.CV == nil {
		return 0
	}
	return *stat.CV
}

// A sighting is one flag on one result.
type sighting struct {
	result
	flag record.Flag
}

// sightings returns those of the result's flags that are worth telling.
func (r result) sightings() []sighting {
	var worthTelling []sighting
	for _, flag := range r.stat.Flags {
		s := sighting{result: r, flag: flag}
		if s.matters() {
			worthTelling = append(worthTelling, s)
		}
	}
	return worthTelling
}

// matters keeps the report calm: most causes of noise are told only if they cost a grade.
func (s sighting) matters() bool {
	switch {
	case isInferred(s.flag):
		return false
	case !isCauseOfNoise(s.flag):
		return true
	case s.flag.Type == record.FlagErrors:
		return hasManyErrors(s.stat) || s.costsGrade()
	case s.point.IsMixed():
		// Runs that are not true repeats may show any pattern, and it means nothing.
		return false
	case kindOf(s.flag).isPattern:
		return isPoor(s.stat) || s.costsGrade()
	}
	return s.costsGrade()
}

// costsGrade reports whether the result would have a better grade without the flag's cause.
func (s sighting) costsGrade() bool {
	if !isGraded(s.stat) || s.flag.CVWithout == nil {
		return false
	}
	return *s.flag.CVWithout < *s.stat.CV && s.flag.GradeWithout != s.stat.Grade
}

// maxErrorShare is the share of failed requests above which they matter, whatever they do to the grade.
const maxErrorShare = 0.01

func hasManyErrors(stat *record.Stat) bool {
	return slices.ContainsFunc(stat.Runs, func(run record.RunRef) bool {
		return float64(run.Errors) > maxErrorShare*float64(run.Requests)
	})
}

// explainsPoorGrade reports whether the flag is enough to account for a grade of Poor.
func (s sighting) explainsPoorGrade() bool {
	if kindOf(s.flag).isPattern {
		return true
	}
	return s.flag.CVWithout != nil && s.flag.GradeWithout != record.Poor
}

// A topic is what a sighting is about. Sightings with the same topic are told as
// one. Each type of flag sets the fields that tell its topics apart.
type topic struct {
	flagType string
	setup    string
	point    string
	source   string
	message  string
}

func (s sighting) topic() topic {
	flag := s.flag
	switch {
	case flag.Type == record.FlagErrors, kindOf(flag).isPattern:
		return topic{flagType: flag.Type, source: flag.Source}
	case flag.Type == record.FlagDrift, flag.Type == record.FlagSkewed:
		return topic{flagType: flag.Type}
	case flag.Type == record.FlagIncomplete:
		return topic{flagType: flag.Type, setup: s.setup.Name}
	case flag.Type == record.FlagStraggler:
		return topic{flagType: flag.Type, setup: s.setup.Name, point: s.point.At.String()}
	case isCauseOfNoise(flag):
		// The type is left out, since one bad run may be a warm-up in one metric and an outlier in another.
		return topic{source: flag.Source}
	}
	return topic{flagType: flag.Type, message: flag.Message}
}

// maxTopicsPerFix is how many topics with one remedy are told apart. More than that are told as one.
const maxTopicsPerFix = 4

// gatherSightings returns the sets of sightings that are each told as one. Those that have a remedy come first.
func gatherSightings(sightings []sighting) [][]sighting {
	withFix := lists.Filter(sightings, func(s sighting) bool { return s.flag.Fix != "" })
	withoutFix := lists.Filter(sightings, func(s sighting) bool { return s.flag.Fix == "" })

	var gathered [][]sighting
	for _, sameFix := range lists.Partition(withFix, func(s sighting) string { return s.flag.Type + s.flag.Fix }) {
		topics := lists.Partition(sameFix, sighting.topic)

		// The messages about unlike phases differ only in their figures, so one stands for all.
		aboutPhases := sameFix[0].flag.Basis == record.BasisPhases
		if aboutPhases || len(topics) > maxTopicsPerFix {
			gathered = append(gathered, sameFix)
		} else {
			gathered = append(gathered, topics...)
		}
	}
	return append(gathered, lists.Partition(withoutFix, sighting.topic)...)
}
