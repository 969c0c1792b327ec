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

// numberOf reads a number as names spell it.
func numberOf(text string) (float64, bool) {
	return parse.Number(strings.Replace(text, "p", ".", 1))
}

// valueOf makes a setting of a token's value.
func valueOf(text string) record.Value {
	if x, ok := numberOf(text); ok && !isVersion(text) {
		return record.Number(x)
	}
	return record.Infer(text)
}

// isVersion reports whether a number would lose its last digit as a float, as 1.10 does. 1.0 and 0.50 are numbers.
func isVersion(text string) bool {
	whole, fraction, _ := strings.Cut(text, ".")
	return whole != "0" && len(fraction) == 2 && fraction[0] != '0' && fraction[0] != '5' && fraction[1] == '0'
}

// A series is the different numbers that stand at one place in some names.
type series struct {
	// values are in millionths, so that common steps can be found exactly, and in rising order.
	values []int64
	// padded says that some number is written with leading zeros, as counters and clocks are.
	padded bool
}

const one = 1_000_000

func newSeries(texts []string) series {
	var s series
	for _, text := range texts {
		x, ok := numberOf(text)
		if ok && x < math.MaxInt64/(4*one) {
			s.values = append(s.values, int64(math.Round(x*one)))
		}
		s.padded = s.padded || (len(text) > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9')
	}
	slices.Sort(s.values)
	s.values = slices.Compact(s.values)
	return s
}

func seriesOfTokens(tokens []*token) series {
	return newSeries(lists.Map(tokens, valueText))
}

func (s series) has(x int64) bool {
	_, found := slices.BinarySearch(s.values, x)
	return found
}

// isSweep reports whether the numbers were chosen as settings. Counters, clocks and job numbers are not like this.
func (s series) isSweep() bool {
	values := s.values
	switch {
	case len(values) < 3:
		return false
	case s.doubles():
		return true
	case s.padded && values[len(values)-1] >= 1000*one:
		return false
	case hasStep(values):
		return true
	case values[0] != one:
		return false
	}

	// Many sweeps start at 1 and go on in steps: 1 5 10 20, or 1 8 64. But 1 2 4 may be four runs less one.
	rest := values[1:]
	return hasStep(rest) && stepOf(rest) > one && (len(rest) > 2 || stepOf(rest) >= minPairStep)
}

// doubles reports whether four numbers double in turn, and most of the numbers between them are absent.
func (s series) doubles() bool {
	startsFour := func(x int64) bool { return x > 0 && s.has(2*x) && s.has(4*x) && s.has(8*x) }
	isSparse := int64(2*len(s.values))*one <= s.values[len(s.values)-1]
	isUnround := func(x int64) bool { return x > 5*one && x%(2*one) != 0 && x%(5*one) != 0 }
	return isSparse && slices.ContainsFunc(s.values, startsFour) && !slices.ContainsFunc(s.values, isUnround)
}

// minPairStep is the least common step by which just two numbers hint at a setting.
const minPairStep = 4 * one

// isPair reports whether there are just two numbers, and they look like two points of a sweep.
func (s series) isPair() bool {
	return len(s.values) == 2 && !s.padded && hasStep(s.values) && stepOf(s.values) >= minPairStep
}

// isCounter reports whether the numbers count from 0 or 1, with few gaps.
func (s series) isCounter() bool {
	if len(s.values) == 0 || s.isSweep() || stepOf(s.values)%one != 0 {
		return false
	}
	last := s.values[len(s.values)-1] / one
	return s.values[0] <= one && 3*last <= 5*int64(len(s.values))
}

func (s series) countsFromZero() bool { return s.isCounter() && s.has(0) }

// maxSteps bounds the steps to the largest number, where the step is not round. Any ids have some common step.
const maxSteps = 256

// hasStep reports whether the numbers spread widely on a step other than 1.
func hasStep(values []int64) bool {
	step := stepOf(values)
	low, high := values[0], values[len(values)-1]
	if step == 0 || step == one || 2*high < 3*low {
		return false
	}

	// Any decimals share the step of their last digit, so that step counts only among small numbers.
	if step < one/4 {
		return high <= one || high/step <= 20
	}
	return high/step <= maxSteps || step%(10*one) == 0 || step%(16*one) == 0
}

// stepOf returns the greatest common divisor.
func stepOf(values []int64) int64 {
	var step int64
	for _, x := range values {
		for x != 0 {
			step, x = x, step%x
		}
	}
	return step
}

// isDense reports whether the numbers follow one another, as those of a later part of a count do.
func (s series) isDense() bool {
	last := len(s.values) - 1
	return last > 0 && stepOf(s.values) == one && s.values[last]-s.values[0] == int64(last)*one
}

func (s series) arePowersOfTwo() bool {
	return !slices.ContainsFunc(s.values, func(x int64) bool { return x%one != 0 || !isPowerOfTwo(x/one) })
}

func isPowerOfTwo(x int64) bool { return x > 0 && x&(x-1) == 0 }

// isNearPowerOfTwo reports whether a number is like 127, 128 or 129, which people choose to test an edge.
func isNearPowerOfTwo(x int64) bool { return isPowerOfTwo(x-1) || isPowerOfTwo(x) || isPowerOfTwo(x+1) }

// countMachines reports whether the numbers after a word such as "node" say how many there were, and not which.
func (s series) countMachines() bool { return !s.padded && len(s.values) > 2 && s.arePowersOfTwo() }

// minBuildNumber is the least number that is taken for a build's, if it is unround and close to the others.
const minBuildNumber = 100 * one

// areJobsOrTimes reports whether the numbers look like those of jobs, builds, days or times of day.
func (s series) areJobsOrTimes() bool {
	if len(s.values) == 0 {
		return false
	}

	low, high := s.values[0], s.values[len(s.values)-1]
	areClose := float64(high) < closeRatio*float64(low)
	anyUnround := slices.ContainsFunc(s.values, func(x int64) bool {
		return isUnround(float64(x)/one) && !isNearPowerOfTwo(x/one)
	})
	areThousands := stepOf(s.values)%(1000*one) == 0
	switch {
	case low < minBuildNumber:
		return false
	case s.padded, low >= minJobNumber && areClose && !areThousands:
		return true
	}
	return anyUnround && (areClose || low >= minPortNumber)
}

// isJobNumber reports whether a number is too large and too unround for a size.
func isJobNumber(text string) bool {
	x, err := strconv.ParseInt(text, 10, 64)
	return err == nil && x >= minJobNumber/one && x%1000 != 0 && x%1024 != 0 && !isNearPowerOfTwo(x)
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}
