package names

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
)

// findCountedSettings makes settings of the numbers whose runs have counters of their own, as in "oltp_16_run1".
// It records them among the sweeps, and returns the others.
func findCountedSettings(columns [][]slot, sweeps map[shape]sweep) (undecided [][]slot) {
	var taken [][]slot
	for _, slots := range columns {
		// Numbers that count from 0 are as often those of ranks or devices.
		// So may 1, 2 and 3 count batches of runs, where no word says what they are.
		numbers := seriesOf(slots)
		areBatches := numbers.isDense() && numbers.isCounter() && slots[0].wordBefore() == ""
		areCounters := numbers.countsFromZero() || areBatches
		if repetitionOf(tokensOf(slots)) == counted && !areCounters && maySetRuns(slots) {
			taken = append(taken, slots)
		} else {
			undecided = append(undecided, slots)
		}
	}

	// The numbers in "old_16" and "new_16" are of one key.
	for _, together := range lists.Partition(taken, func(slots []slot) string { return slots[0].position() }) {
		all := slices.Concat(together...)
		found := sweep{key: sweepKey(all), values: seriesOf(all).values}
		for _, slots := range together {
			sweeps[slots[0].shape()] = found
		}
		setKey(all, found.key)
	}
	return undecided
}

// position is equal for the slots at one place in the names of one folder.
func (s slot) position() string {
	folder := ""
	if s.name.parent != nil {
		folder = s.name.parent.place
	}
	return folder + "/" + strconv.Itoa(s.ordinal)
}

// mayBeRepeatedSetting reports whether the numbers come again in several runs, and do not plainly count those.
func mayBeRepeatedSetting(slots []slot) bool {
	level := repetitionOf(tokensOf(slots))
	isRepeated := level == counted || (level == recurring && !seriesOf(slots).isCounter())
	return isRepeated && maySetRuns(slots)
}

// maySetRuns reports whether the numbers differ, and are not those of jobs, times or hosts.
func maySetRuns(slots []slot) bool {
	numbers := seriesOf(slots)
	first := slots[0]
	areHosts := hostWords.has(first.wordBefore()) && !numbers.isPair() && !numbers.countMachines()
	return len(numbers.values) > 1 && !numbers.areJobsOrTimes() && !areHosts && !first.isInFolderOfRuns()
}

// isInFolderOfRuns reports whether the number is a whole name in a folder such as "builds".
func (s slot) isInFolderOfRuns() bool {
	if len(s.name.tokens) > 1 || s.name.parent == nil {
		return false
	}
	return countingWords.has(strings.TrimSuffix(spell(s.name.parent.tokens), "s"))
}
