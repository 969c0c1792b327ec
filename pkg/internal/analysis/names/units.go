package names

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
)

// durationSuffix ends the key of a duration. The unit is the same whatever the
// values are, so that results which are read apart can be compared.
const durationSuffix = "_ms"

var milliseconds = map[string]float64{
	"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3, "sec": 1e3, "m": 60e3, "min": 60e3, "h": 3600e3,
}

var (
	decimalMultiples = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}
	binaryMultiples  = map[string]float64{
		"": 1, "b": 1,
		"k": 1 << 10, "kb": 1 << 10, "ki": 1 << 10, "kib": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mi": 1 << 20, "mib": 1 << 20,
		"g": 1 << 30, "gb": 1 << 30, "gi": 1 << 30, "gib": 1 << 30,
	}
)

// A quantity is the value of a token, parted into a number and a unit, which may be "".
type quantity struct {
	token  *token
	amount float64
	unit   string
}

// convertUnits makes plain numbers of values such as "4k" and "50ms".
// The values of a key stay as they are written if the unit of any is unclear.
func (t *tree) convertUnits(names []*name) {
	for _, same := range lists.Partition(tokensWhere(names, isSetting), keyOf) {
		key := same[0].key
		quantities := quantitiesOf(same)
		units := lists.Distinct(lists.Map(quantities, func(q quantity) string { return q.unit }))
		units = slices.DeleteFunc(units, func(unit string) bool { return unit == "" })

		switch {
		case len(units) == 0:
		case areDurations(key, units):
			if convert(quantities, milliseconds) && !t.isWanted(key) && !t.isIgnored(key) {
				addToKeys(same, durationSuffix)
			}
		case areUnclearSizes(key, units):
		case decimalWords.has(lastWordOf(key)) && convert(quantities, decimalMultiples):
		default:
			convert(quantities, binaryMultiples)
		}
	}
}

func quantitiesOf(tokens []*token) []quantity {
	var quantities []quantity
	for _, token := range tokens {
		digits := strings.TrimRightFunc(token.value, unicode.IsLetter)
		if amount, ok := numberOf(digits); ok {
			quantities = append(quantities, quantity{token: token, amount: amount, unit: token.value[len(digits):]})
		}
	}
	return quantities
}

// areDurations reports whether the units are those of time. An "m" may be for minutes or for millions.
func areDurations(key string, units []string) bool {
	return slices.ContainsFunc(units, func(unit string) bool {
		return isTime().MatchString(unit) || (unit == "m" && timeWords.has(lastWordOf(key)))
	})
}

// areUnclearSizes reports whether the units may be billions of parameters, or minutes.
func areUnclearSizes(key string, units []string) bool {
	hasOnly := func(letters ...string) bool {
		return !slices.ContainsFunc(units, func(unit string) bool { return !slices.Contains(letters, unit) })
	}
	mayBeBillions := hasOnly("b", "B", "m", "M") && !hasOnly("m", "M")
	mayBeMinutes := hasOnly("m") && !sizeWords.has(lastWordOf(key))
	return mayBeBillions || mayBeMinutes
}

// convertedDigits hides the error of multiplying by a fraction.
const convertedDigits = 15

// convert multiplies each amount by the factor of its unit. If one has no factor, it changes none and returns false.
func convert(quantities []quantity, factors map[string]float64) bool {
	factorOf := func(q quantity) float64 { return factors[strings.ToLower(q.unit)] }
	if slices.ContainsFunc(quantities, func(q quantity) bool { return q.amount != 0 && factorOf(q) == 0 }) {
		return false
	}

	for _, q := range quantities {
		q.token.value = strconv.FormatFloat(q.amount*factorOf(q), 'g', convertedDigits, 64)
		q.token.certain = true
	}
	return true
}

func addToKeys(tokens []*token, suffix string) {
	for _, token := range tokens {
		token.key = strings.TrimSuffix(token.key, suffix) + suffix
	}
}
