package names

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// The values that a producer writes as settings need the same care as the names of
// files: a tag may be "two_decoders", and it may be "run2".

// NamesRuns reports whether the different values of a key tell runs apart, and not
// settings. They do if they are ids, times, ports, counters, output paths or measurements.
func NamesRuns(key, role string, values []record.Value) bool {
	texts := lists.Map(values, record.Value.String)
	if hasWord(key, identityKeys) {
		return false
	}
	if IsLabel(key, role) {
		return labelsNameRuns(texts)
	}

	numbers, numeric := numbersIn(values)
	if numeric {
		return isCounterKey(key) || AreTimes(values) || areMeasured(numbers, role)
	}
	if hasWord(key, outputKeys) && !slices.ContainsFunc(texts, isNoPath) {
		return true
	}
	return len(lists.Distinct(withoutCounters(texts))) == 1
}

// AreUnknownNumbers reports whether the values of a label are numbers under a key that is no usual one for a label.
// A reader declares so what may be either a setting or a result.
func AreUnknownNumbers(key string, values []record.Value) bool {
	_, numeric := numbersIn(values)
	return numeric && !labelKeys.has(lastWordOf(key))
}

// AreUnknownResults reports whether such numbers look measured.
func AreUnknownResults(key string, values []record.Value) bool {
	present := slices.DeleteFunc(slices.Clone(values), record.Value.Absent)
	if len(present) == 0 || !AreUnknownNumbers(key, present) {
		return false
	}

	// A count of events, such as retries, is often 0.
	numbers, _ := numbersIn(present)
	return slices.Contains(numbers, 0) || NamesRuns(key, record.RoleSetting, present)
}

// AreChosen reports whether such numbers, one for each run, are settings: all are round, or several runs have each.
func AreChosen(key string, numbers []float64) bool {
	if isCounterKey(key) || AreTimes(lists.Map(numbers, record.Number)) {
		return false
	}

	levels := lists.Partition(numbers, func(x float64) float64 { return x })
	eachRepeats := !slices.ContainsFunc(levels, func(level []float64) bool { return len(level) == 1 })
	return eachRepeats || !slices.ContainsFunc(numbers, func(x float64) bool { return !isVeryRound(x) })
}

// isVeryRound reports whether a number is like 0.85, 8 and 200, which measurements seldom are.
func isVeryRound(x float64) bool {
	const (
		fractionStep = 0.05
		wholeStep    = 50
		tolerance    = 1e-9
	)
	if x != math.Trunc(x) {
		return x < 1 && math.Abs(math.Remainder(x, fractionStep)) < tolerance
	}
	mantissa, _ := math.Frexp(x)
	isPowerOfTwo := mantissa == 0.5
	return isPowerOfTwo || (x > 0 && math.Mod(x, wholeStep) == 0)
}

// AreTimes reports whether the values are moments, counted from 1970 in seconds or any smaller unit.
func AreTimes(values []record.Value) bool {
	numbers, numeric := numbersIn(values)
	if !numeric || len(numbers) == 0 {
		return false
	}
	low := slices.Min(numbers)
	return low > minEpoch && slices.Max(numbers) < epochRatio*low
}

// withoutCounters returns the texts without their ids, times and counters. Plain words stay,
// since a setting may well be "first" or "last".
func withoutCounters(texts []string) []string {
	isCounter := func(t token) bool {
		return t.kind == runName && (t.text == "" || strings.ContainsAny(t.text, "0123456789"))
	}

	reduced := make([]string, len(texts))
	for i, n := range readTexts(texts) {
		// Any number in an object or a command line may be a setting.
		if strings.ContainsAny(texts[i], "{[ ") {
			reduced[i] = markStamps(texts[i])
		} else {
			reduced[i] = n.textWithout(texts[i], isCounter)
		}
	}
	return reduced
}

// readTexts reads texts as if they were the names of the files in one folder.
func readTexts(texts []string) []*name {
	names := lists.Map(texts, func(text string) *name { return &name{tokens: tokenize(text)} })
	markCounters(names)
	return names
}

// textWithout spells a name without some of its tokens. If it has none such, its text stays as written.
func (n *name) textWithout(written string, unwanted func(token) bool) string {
	if !slices.ContainsFunc(n.tokens, unwanted) {
		return written
	}
	return spell(slices.DeleteFunc(slices.Clone(n.tokens), unwanted))
}

// minPortNumber is the least number that is taken for a port's or a job's, unless it is swept.
const minPortNumber = 1000 * one

// markCounters makes run names of the numbers that count the names, as in "bench-1" and "result2".
func markCounters(names []*name) {
	for _, column := range lists.Partition(slotsOf(names), func(s slot) int { return s.ordinal }) {
		numbers := seriesOf(column)
		if len(numbers.values) < 2 || numbers.isSweep() || numbers.isPair() {
			continue
		}
		if numbers.isCounter() || numbers.padded || numbers.values[0] >= minPortNumber {
			for _, s := range column {
				s.token().kind = runName
			}
		}
	}

	var keyed []*token
	for _, n := range names {
		for i, t := range n.tokens {
			if t.kind == setting && !t.certain {
				keyed = append(keyed, &n.tokens[i])
			}
		}
	}
	for _, same := range lists.Partition(keyed, func(t *token) string { return t.key }) {
		numbers := newSeries(lists.Map(same, func(t *token) string { return t.value }))
		if countsRuns(same[0].key, numbers) {
			for _, t := range same {
				t.kind = runName
			}
		}
	}
}

func numbersIn(values []record.Value) (numbers []float64, ok bool) {
	for _, value := range values {
		x, isNumber := value.Float()
		if !isNumber {
			return nil, false
		}
		numbers = append(numbers, x)
	}
	return numbers, true
}

// seedKey matches the end of a key in any spelling, as "random_state", "rngSeed" and "prng.key".
var seedKey = parse.NewPattern(`(?i)(?:(?:^|[^a-z])seed|(?:rand|random|rng)[_.-]?(?:seed|state|key))$`)

// IsSeed reports whether a key holds the seed of a random generator.
func IsSeed(key string) bool { return seedKey().MatchString(key) }

// isCounterKey reports whether a number under this key names a run, as under "port" and "trial".
// Under "max_retry" it is a setting.
func isCounterKey(key string) bool {
	last := lastWordOf(key)
	return idKeys.has(last) || (countingWords.has(last) && !hasWord(key, qualifiers))
}

const (
	// closeRatio is how far apart the measurements of repeats usually lie at most.
	closeRatio = 1.25
	// chosenDigits is the most significant digits that people give to a fraction.
	chosenDigits = 3
	// smallCount is the largest whole number that people choose without rounding it.
	smallCount = 32
	// minEpoch is a time in 2001, in seconds since 1970.
	minEpoch = 1e9
	// epochRatio is the ratio of two such times that lie about a year apart.
	epochRatio = 1.02
)

// areMeasured reports whether the numbers look measured, and not chosen.
func areMeasured(numbers []float64, role string) bool {
	low, high := slices.Min(numbers), slices.Max(numbers)
	if low > 0 && high < closeRatio*low {
		return slices.ContainsFunc(numbers, isUnround)
	}

	// A load may be worked out, as a third of a limit is, and still be what was varied.
	hasManyDigits := func(x float64) bool { return x != math.Trunc(x) && digitsOf(x) > chosenDigits && isUnround(x) }
	return role == record.RoleSetting && slices.ContainsFunc(numbers, hasManyDigits)
}

// isUnround reports whether a number is unlike 24, 100, 0.85 and 0.0625.
func isUnround(x float64) bool {
	if x == math.Trunc(x) {
		return x > smallCount && math.Mod(x, 4) != 0 && math.Mod(x, 5) != 0
	}
	isBinaryFraction := x*64 == math.Trunc(x*64)
	return digitsOf(x) >= chosenDigits && !isBinaryFraction
}

// digitsOf counts the significant digits of a number.
func digitsOf(x float64) int {
	digits := strings.Replace(strconv.FormatFloat(math.Abs(x), 'f', -1, 64), ".", "", 1)
	return len(strings.Trim(digits, "0"))
}

// isNoPath reports whether a text has neither a folder nor the extension of a result file.
func isNoPath(text string) bool {
	return !strings.ContainsAny(text, `/\`) && !extensions().MatchString(text)
}

func lastWordOf(key string) string {
	pieces := split(key)
	if len(pieces) == 0 {
		return ""
	}
	return pieces[len(pieces)-1].text
}

func hasWord(key string, words vocabulary) bool {
	return slices.ContainsFunc(split(key), func(piece token) bool { return words.has(piece.text) })
}
