package html

import (
	"math"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A run is one of the values that an opened row lists.
type run struct {
	// Number counts the stat's runs from 1.
	Number int `json:"number"`
	// Value is in the unit in which the row shows its mean.
	Value string `json:"value"`
	// File is an index into the dashboard's Texts, if the run's file is known.
	File *int `json:"file,omitempty"`
	// Flags holds the types of the flags that name this run.
	Flags []string `json:"flags,omitempty"`
}

const (
	// maxRunsListed bounds the runs that a row lists, besides those that a flag names.
	maxRunsListed = 200
	// runDigits tells apart the runs of a result whose CV is a tenth of a percent.
	runDigits = 5
)

func (d *dashboard) listRuns(stat *record.Stat, shownUnit string) []run {
	flagsOfRuns := map[int][]string{}
	for _, flag := range stat.Flags {
		index, found := flaggedRun(stat, flag)
		if found {
			flagsOfRuns[index] = append(flagsOfRuns[index], flag.Type)
		}
	}

	var runs []run
	for i, x := range stat.Values {
		flags := flagsOfRuns[i]
		if i >= maxRunsListed && flags == nil {
			continue
		}

		listed := run{Number: i + 1, Value: runValue(x, stat.Unit, shownUnit), Flags: lists.Distinct(flags)}
		if i < len(stat.Runs) {
			file := d.textIndex(stat.Runs[i].Source)
			listed.File = &file
		}
		runs = append(runs, listed)
	}
	return runs
}

// flaggedRun returns the index of the value that a flag names, if it names one.
//
// The repeats within one file may all have the same reference, so a warm-up and an outlier are found by what they
// are, and the reference only confirms them.
func flaggedRun(stat *record.Stat, flag record.Flag) (index int, found bool) {
	switch flag.Type {
	case record.FlagWarmup:
		return 0, refersTo(flag, stat, 0)
	case record.FlagOutlier:
		farthest := farthestValue(stat.Values)
		if refersTo(flag, stat, farthest) {
			return farthest, true
		}
	}

	if flag.Run == "" && flag.Source == "" {
		return 0, false
	}
	named := lists.Filter(lists.Indexes(stat.Runs), func(i int) bool { return refersTo(flag, stat, i) })
	if len(named) != 1 {
		return 0, false
	}
	return named[0], true
}

// refersTo reports whether what a flag says of its run and its file fits the value at an index.
func refersTo(flag record.Flag, stat *record.Stat, index int) bool {
	var ref record.RunRef
	if index < len(stat.Runs) {
		ref = stat.Runs[index]
	}

	runFits := flag.Run == "" || flag.Run == ref.Run
	fileFits := flag.Source == "" || flag.Source == ref.Source
	return runFits && fileFits
}

// farthestValue returns the index of the value that bx-cv tests as an outlier.
func farthestValue(values []float64) int {
	logs, arePositive := stats.Logs(values)
	if arePositive {
		values = logs
	}

	index, _ := stats.Outlier(values)
	return index
}

// runValue words the value of one run, in the unit to which it is converted.
func runValue(x float64, from, to string) string {
	converted, _ := unit.Convert(x, from, to) // a unit for display always converts
	if math.IsNaN(converted) {
		return noNumber
	}

	// Zeros at the end would claim digits that were never measured.
	number := phrase.Digits(converted, runDigits)
	if strings.Contains(number, ".") && !strings.Contains(number, "e") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}

	if to == "%" {
		return number + to
	}
	return strings.TrimSpace(number + " " + to)
}
