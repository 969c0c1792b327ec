package micro

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Go ends a benchmark's name with "-N" for a GOMAXPROCS other than 1. So Put/keys-64
// may be Put/keys on 64 processors, or Put/keys-64 on one. A process runs all its
// benchmarks on the same numbers of processors, and so the other names tell which.

// maxGoProcs is the largest number that is taken for a count of processors without other evidence.
const maxGoProcs = 1024

// goNames are the names, as printed, of the benchmarks for which one process has results.
type goNames map[string]bool

// cutGoSuffix splits "Put-4" into "Put" and "-4". The suffix is "" if the name does not end so.
func cutGoSuffix(name string) (stem, suffix string) {
	stem = strings.TrimRight(name, "0123456789")
	if stem == name || !strings.HasSuffix(stem, "-") {
		return name, ""
	}
	dash := len(stem) - 1
	return name[:dash], name[dash:]
}

// mayBeProcs reports whether Go could have added the suffix.
func mayBeProcs(suffix string) bool {
	count, err := strconv.Atoi(strings.TrimPrefix(suffix, "-"))
	return err == nil && count > 1 && count <= maxGoProcs && !strings.HasPrefix(suffix, "-0")
}

// endingInOwnNumber returns the names whose last number is their own, and no count of processors.
func (names goNames) endingInOwnNumber() goNames {
	if names.haveSameSuffixes() {
		return nil
	}

	ranOnOne := false
	counts := map[string]bool{}
	stems := map[string]bool{}
	for name := range names {
		stem, suffix := cutGoSuffix(name)
		switch {
		case !mayBeProcs(suffix):
			ranOnOne = true
		case names[stem]:
			ranOnOne = true
			counts[suffix] = true
			stems[stem] = true
		case !isGoSubBenchmark(name):
			// A function's name cannot hold a dash.
			counts[suffix] = true
		}
	}
	if !ranOnOne {
		return nil
	}

	own := goNames{}
	for name := range names {
		_, suffix := cutGoSuffix(name)
		if suffix != "" && isGoSubBenchmark(name) && (stems[name] || !counts[suffix]) {
			own[name] = true
		}
	}
	return own
}

func isGoSubBenchmark(name string) bool { return strings.Contains(name, "/") }

// haveSameSuffixes reports whether each stem has all the suffixes, as it has if they all count processors.
func (names goNames) haveSameSuffixes() bool {
	stems := map[string]bool{}
	suffixes := map[string]bool{}
	for name := range names {
		stem, suffix := cutGoSuffix(name)
		if suffix != "" && !mayBeProcs(suffix) {
			return false
		}
		stems[stem] = true
		suffixes[suffix] = true
	}
	return len(stems)*len(suffixes) == len(names)
}

// procsSuffixes returns the suffixes that count processors, in sorted order, with "" for one processor.
func (names goNames) procsSuffixes() []string {
	own := names.endingInOwnNumber()

	suffixes := map[string]bool{}
	for name := range names {
		_, suffix := cutGoSuffix(name)
		if own[name] {
			suffix = ""
		}
		suffixes[suffix] = true
	}
	return slices.Sorted(maps.Keys(suffixes))
}

// onOneProcessor returns a name in a form in which its own last number cannot be taken for a count.
func onOneProcessor(name string) string {
	if _, suffix := cutGoSuffix(name); suffix != "" {
		return name + "-1"
	}
	return name
}

// resultNames returns the names that a failed benchmark's results would have had.
func (f goFailure) resultNames(procsSuffixes []string) []string {
	name := f.name
	_, suffix := cutGoSuffix(name)
	hasProcs := suffix != "" && (slices.Contains(procsSuffixes, suffix) || !isGoSubBenchmark(name))
	if hasProcs || len(procsSuffixes) == 0 {
		return []string{name}
	}
	if f.isWhole {
		return []string{onOneProcessor(name)}
	}

	var names []string
	for _, procs := range procsSuffixes {
		if procs == "" {
			names = append(names, onOneProcessor(name))
		} else {
			names = append(names, name+procs)
		}
	}
	return names
}
