package group

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A copied run would make a result look steadier than it is. A record that
// its run's name proves to be a copy counts once. One that only looks like a copy is
// kept, and flagged.

// dropCopies sets the order of the rows, in which it keeps one of each set that are one record.
// Under the origin of that one, it adds to flags one for each file that held a copy.
func (b *bucket) dropCopies(flags map[*origin][]record.Flag) {
	b.order = b.sortedRows()

	// Nearly all records are the only one with their identity.
	first := make(map[uint64]*origin, len(b.order))
	twins := map[uint64][]*origin{}
	for _, row := range b.order {
		from := b.origins[row]
		if from.identity == 0 {
			continue
		}

		if first[from.identity] == nil {
			first[from.identity] = from
		} else {
			twins[from.identity] = append(twins[from.identity], from)
		}
	}
	if len(twins) == 0 {
		return
	}

	finder := b.newCopyFinder(flags)
	for _, row := range b.order {
		from := b.origins[row]
		if others := twins[from.identity]; others != nil && first[from.identity] == from {
			finder.settle(append([]*origin{from}, others...))
		}
	}
	b.order = slices.DeleteFunc(b.order, func(row int) bool { return finder.isCopy[b.origins[row]] })
}

// A copyFinder tells the copies from the originals in one bucket.
type copyFinder struct {
	// alike counts the records whose paths differ in digits alone, by the rest of the path.
	alike   map[string]int
	isCopy  map[*origin]bool
	flagged map[string]bool
	flags   map[*origin][]record.Flag
}

func (b *bucket) newCopyFinder(flags map[*origin][]record.Flag) *copyFinder {
	f := &copyFinder{alike: map[string]int{}, isCopy: map[*origin]bool{}, flagged: map[string]bool{}, flags: flags}
	for _, from := range b.origins {
		f.alike[withoutDigits(from.Source)]++
	}
	return f
}

// settle takes the records that have one identity. The original is the first of those that are
// named like most others, so that a stray "best.json" does not stand for a run in "tp2".
func (f *copyFinder) settle(twins []*origin) {
	original := slices.MaxFunc(twins, func(x, y *origin) int {
		return f.alike[withoutDigits(x.Source)] - f.alike[withoutDigits(y.Source)]
	})

	for i, from := range twins {
		switch {
		case from == original:
		case from.unproven:
			from.occurrence = i + 1
		case from.Source == original.Source && from.seq == 0:
			// Without a position, equal records of one file may be iterations that had equal results.
		default:
			f.markCopy(from, original)
		}
	}
}

func (f *copyFinder) markCopy(from, original *origin) {
	f.isCopy[from] = true
	if !f.flagged[from.Source] {
		f.flagged[from.Source] = true
		f.flags[original] = append(f.flags[original], copyFlag(from.Source, original.Source))
	}
}

func withoutDigits(path string) string {
	return strings.Join(strings.FieldsFunc(path, unicode.IsDigit), "")
}

// isPipe reports whether a source names a stream, which holds other data each time that it is read.
func isPipe(name string) bool {
	return name == source.StdinName || strings.HasPrefix(name, "/dev/fd/") || name == "/dev/stdin" ||
		strings.HasPrefix(name, "/proc/self/fd/")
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
	if d.group.Runs == nil || len(d.runs) < 2 || d.isFromOneFile() {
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
		inOneFile := source == original && !d.cameAgainThroughPipe(i)
		if inOneFile || flagged[source] || float64(d.chanceDigits(i)) < neededDigits {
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

// significantDigits counts the digits in the shortest spelling of x.
func significantDigits(x float64) int {
	scientific := strconv.FormatFloat(math.Abs(x), 'e', -1, 64)
	mantissa, _, _ := strings.Cut(scientific, "e")
	return len(mantissa) - strings.Count(mantissa, ".")
}
