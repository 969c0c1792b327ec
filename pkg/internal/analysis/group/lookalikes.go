package group

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// This file flags the runs that only look like copies. Those that prove to be copies are dropped in copies.go.

const (
	// expectedDigits is how many leading digits the runs of one benchmark share anyway.
	// Each further digit agrees by chance one time in ten.
	expectedDigits = 2
	// falseAlarmDigits makes a false alarm in a group about as rare as 1 in 10,000.
	falseAlarmDigits = 4
)

// flagLookAlikes finds runs of different files that agree in every metric beyond chance.
func (d *draft) flagLookAlikes() {
	if d.group.Runs == nil || len(d.runs) < 2 || d.isFromOneFile() {
		return
	}

	neededDigits := digitsNeededAmong(len(d.runs))

	firstWithValues := make(map[string]int, len(d.runs))
	flagged := map[string]bool{}
	var values []byte
	for i := range d.runs {
		values = d.appendValueBits(values[:0], i)
		first, seen := firstWithValues[string(values)]
		if !seen {
			firstWithValues[string(values)] = i
			continue
		}

		original := d.group.Runs[first].Source
		source := d.group.Runs[i].Source
		inOneFile := source == original && !d.cameAgainThroughPipe(i)
		if inOneFile || flagged[source] || float64(d.chanceDigits(i)) < neededDigits {
			continue
		}

		flagged[source] = true
		d.raiseLookAlike(source, original)
	}
	d.flagLikeFiles(flagged)
}

// flagLikeFiles finds files that agree in all their runs, though any one of those might agree by chance.
func (d *draft) flagLikeFiles(flagged map[string]bool) {
	sourceOf := func(index int) string { return d.group.Runs[index].Source }
	files := lists.Partition(lists.Indexes(d.runs), sourceOf)
	neededDigits := digitsNeededAmong(len(files))

	firstWithValues := map[string]string{}
	for _, runs := range files {
		source := sourceOf(runs[0])
		if len(runs) == 1 || flagged[source] {
			continue
		}

		var values []byte
		for _, index := range runs {
			values = d.appendValueBits(values, index)
		}
		original, seen := firstWithValues[string(values)]
		switch {
		case !seen:
			firstWithValues[string(values)] = source
		case float64(d.chanceDigitsOfAll(runs)) >= neededDigits:
			d.raiseLookAlike(source, original)
		}
	}
}

// digitsNeededAmong grows with the number of pairs that could agree by chance.
func digitsNeededAmong(count int) float64 {
	pairs := float64(count) * float64(count-1) / 2
	return falseAlarmDigits + math.Log10(pairs)
}

func (d *draft) raiseLookAlike(source, original string) {
	d.raise(record.Flag{
		Type: record.FlagDuplicate,
		Message: fmt.Sprintf("%s agrees with %s in every metric, beyond chance; "+
			"both are kept, so remove one if it is a copy", source, original),
		Source: source,
	})
}

// isFromOneFile reports whether all the runs are from the same file, and that is no pipe.
func (d *draft) isFromOneFile() bool {
	first := d.group.Runs[0].Source
	isFromAnother := func(ref record.RunRef) bool { return ref.Source != first }
	return !isPipe(first) && !slices.ContainsFunc(d.group.Runs, isFromAnother)
}

// cameAgainThroughPipe reports whether an earlier stream held a record just like that of the run at an index.
func (d *draft) cameAgainThroughPipe(index int) bool {
	from := d.originOf(d.runs[index])
	return from.unproven && from.occurrence > 0
}

// appendValueBits appends all the values of the run at an index, as a key for a map.
func (d *draft) appendValueBits(dst []byte, index int) []byte {
	for _, metric := range d.group.Values {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(metric.Value[index]))
	}
	return dst
}

// chanceDigits counts the digits of the run at an index that another run would match only by chance.
func (d *draft) chanceDigits(index int) int {
	digits := 0
	for _, metric := range d.group.Values {
		values := d.originOf(d.runs[index]).repeats.Get(metric.Key)
		if len(values) == 0 {
			values = metric.Value[index : index+1]
		}

		for _, x := range values {
			// A lone whole number may be a count or a size, and those do repeat exactly.
			mayBeCount := len(values) == 1 && x == math.Trunc(x)
			if !math.IsNaN(x) && !mayBeCount {
				digits += max(0, significantDigits(x)-expectedDigits)
			}
		}
	}
	return digits
}

// chanceDigitsOfAll is chanceDigits for several runs. Runs with equal values count once, since a steady metric repeats.
func (d *draft) chanceDigitsOfAll(indexes []int) int {
	valuesOf := func(index int) string { return string(d.appendValueBits(nil, index)) }

	digits := 0
	for _, alike := range lists.Partition(indexes, valuesOf) {
		digits += d.chanceDigits(alike[0])
	}
	return digits
}

// significantDigits counts the digits in the shortest spelling of x.
func significantDigits(x float64) int {
	scientific := strconv.FormatFloat(math.Abs(x), 'e', -1, 64)
	mantissa, _, _ := strings.Cut(scientific, "e")
	return len(mantissa) - strings.Count(mantissa, ".")
}
