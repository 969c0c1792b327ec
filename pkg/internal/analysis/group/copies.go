package group

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A copied run would make a result look steadier than it is. A record that
// its run's name proves to be a copy counts once. One that only looks like a copy is
// kept, and flagged in lookalikes.go.

// dropCopies keeps, in the order of the rows, one of each set that are one record.
// Under the origin of that one, it adds to flags one for each file that held a copy.
func (b *bucket) dropCopies(flags map[*origin][]record.Flag) {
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
