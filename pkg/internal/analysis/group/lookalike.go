package group

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"bx/pkg/record"
)

// Runs of one benchmark agree in about their first two digits anyway. Further
// digits agree by chance one time in ten each.
const (
	expectedDigits = 2
	// falseAlarmDigits makes a false alarm in a group about as rare as 1 in 10,000.
	falseAlarmDigits = 4
)

// flagLookAlikes finds runs of different files that agree in every metric beyond chance.
func (b *bucket) flagLookAlikes(group *record.Group, runs []repetition) {
	if group.Runs == nil || len(runs) < 2 {
		return
	}
	needed := falseAlarmDigits + math.Log10(float64(len(runs))*float64(len(runs)-1)/2)
	first, told := make(map[string]int, len(runs)), map[string]bool{}
	var key []byte
	for i := range runs {
		key = key[:0]
		for _, metric := range group.Values {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(metric.Value[i]))
		}
		j, seen := first[string(key)]
		if !seen {
			first[string(key)] = i
			continue
		}
		original, copied := group.Runs[j].Source, group.Runs[i].Source
		if original == copied || told[copied] || float64(b.chanceDigits(group, runs[i], i)) < needed {
			continue
		}
		told[copied] = true
		flag := flagf(record.FlagDuplicate, "", "%s agrees with %s in every metric, beyond chance; both are kept, so remove one if it is a copy", copied, original)
		flag.Source = copied
		group.Flags = append(group.Flags, flag)
	}
}

// chanceDigits counts the digits of a run that another would match only by chance.
func (b *bucket) chanceDigits(group *record.Group, run repetition, index int) (digits int) {
	for _, metric := range group.Values {
		values := []float64{metric.Value[index]}
		if repeats := b.origins[run[0]].repeats.Get(metric.Key); len(repeats) > 0 {
			values = repeats
		}
		for _, x := range values {
			// Whole numbers may be counts or sizes, which do repeat exactly.
			if math.IsNaN(x) || x == math.Trunc(x) && len(values) == 1 {
				continue
			}
			mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
			digits += max(0, len(mantissa)-1-expectedDigits)
		}
	}
	return digits
}
