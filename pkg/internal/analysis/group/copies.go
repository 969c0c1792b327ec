package group

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"bx/pkg/record"
)

// A copied run would make a result look steadier than it is. A record that
// its run's name proves to be a copy counts once. One that only looks like a copy is
// kept, and flagged.

// withoutCopies keeps the first of each set of rows that are one record.
// It returns a flag for each file that held a copy, and overwrites rows.
func (b *bucket) withoutCopies(rows []int) (kept []int, flags []record.Flag) {
	originals := map[uint64]*origin{}
	flagged := map[string]bool{}

	kept = rows[:0]
	for _, row := range rows {
		from := b.origins[row]
		original := originals[from.identity]
		if original == nil {
			originals[from.identity] = from
		}

		if original == nil || !from.isCopyOf(original) {
			kept = append(kept, row)
		} else if !flagged[from.Source] {
			flagged[from.Source] = true
			flags = append(flags, copyFlag(from.Source, original.Source))
		}
	}
	return kept, flags
}

// isCopyOf reports whether o is a copy of an earlier record that has the same identity.
func (o *origin) isCopyOf(original *origin) bool {
	if o.identity == 0 {
		return false
	}
	// Without a position, equal records of one file may be iterations that had equal results.
	return o.Source != original.Source || o.seq != 0
}

func copyFlag(source, original string) record.Flag {
	message := fmt.Sprintf("%s is a copy of %s, and counts once", source, original)
	if source == original {
		message = source + " was given more than once, and counts once"
	}
	return record.Flag{Type: record.FlagDuplicate, Message: message, Source: source}
}

const (
	// expectedDigits is how many leading digits the runs of one benchmark share anyway.
	// Each further digit agrees by chance one time in ten.
	expectedDigits = 2
	// falseAlarmDigits makes a false alarm in a group about as rare as 1 in 10,000.
	falseAlarmDigits = 4
)

// flagLookAlikes finds runs of different files that agree in every metric beyond chance.
func (d *draft) flagLookAlikes() {
	if d.group.Runs == nil || len(d.runs) < 2 {
		return
	}

	// The more pairs of runs there are, the more digits must agree.
	count := float64(len(d.runs))
	pairs := count * (count - 1) / 2
	neededDigits := falseAlarmDigits + math.Log10(pairs)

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
		if source == original || flagged[source] || float64(d.chanceDigits(i)) < neededDigits {
			continue
		}

		flagged[source] = true
		d.raise(record.Flag{
			Type: record.FlagDuplicate,
			Message: fmt.Sprintf("%s agrees with %s in every metric, beyond chance; "+
				"both are kept, so remove one if it is a copy", source, original),
			Source: source,
		})
	}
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

// significantDigits counts the digits in the shortest spelling of x.
func significantDigits(x float64) int {
	scientific := strconv.FormatFloat(math.Abs(x), 'e', -1, 64)
	mantissa, _, _ := strings.Cut(scientific, "e")
	return len(mantissa) - strings.Count(mantissa, ".")
}
