package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// Some counters look like settings, and some settings look like counters. This file tells them
// apart by the values that they take in all the names.

// minJobNumber is the least number that is taken for a job's or a process's, unless it is round.
const minJobNumber = 10_000 * one

// usualSeeds are the numbers with which people like to seed a generator.
var usualSeeds = []int64{42 * one, 123 * one, 1234 * one, 1337 * one, 3407 * one, 12345 * one}

// countsRuns reports whether a key with these numbers tells runs apart, and not settings.
func countsRuns(key string, numbers series) bool {
	switch {
	case len(numbers.values) == 0:
		return false
	case seedKeys.has(key) && slices.ContainsFunc(usualSeeds, numbers.has):
		return true
	case hostWords.has(key) && numbers.padded:
		return numbers.isDense() || !numbers.arePowersOfTwo()
	case numbers.isSweep(), numbers.isPair():
		return false
	case key == "gpu":
		// Devices are numbered from 0, and counts from 1.
		return numbers.values[0] == 0
	case outputWords.has(key), numbers.padded:
		return true
	case unclearWords.has(key):
		return numbers.isCounter() || numbers.isDense()
	}
	return numbers.values[0] >= minJobNumber && stepOf(numbers.values) < 10*one
}

// mayNumberCases reports whether a key that seems to count runs may number the things that were
// measured, as in "q01" and "test2". Those of hosts, seeds and jobs do not.
func mayNumberCases(key string, numbers series) bool {
	if hostWords.has(key) {
		return numbers.countMachines()
	}
	if seedKeys.has(key) || unclearWords.has(key) || numbers.areJobsOrTimes() {
		return false
	}
	return caseWords.has(key) || !outputWords.has(key)
}

// settleAmounts makes settings of the counting words whose numbers are amounts, as in "node1" to "node16".
func (t *tree) settleAmounts(names []*name) {
	mayBeAmount := func(token *token) bool {
		return token.kind == runName && isDigits(token.value) && amountWords.has(token.key)
	}
	for _, same := range lists.Partition(tokensWhere(names, mayBeAmount), keyOf) {
		if !t.isWanted(same[0].key) && !areAmounts(same) {
			continue
		}
		for _, token := range same {
			token.makeSetting(token.key)
		}
	}
}

func areAmounts(same []*token) bool {
	numbers := seriesOfTokens(same)
	isCounted := repetitionOf(same) == counted
	if hostWords.has(same[0].key) {
		return numbers.countMachines() && (isCounted || numbers.doubles())
	}
	return isCounted && (numbers.isSweep() || numbers.isPair())
}

// settleLoggerVersions makes run names of the folders version_0, version_1 and so on, in which PyTorch
// Lightning keeps its runs. Outside its own folder they stay doubtful.
func (t *tree) settleLoggerVersions() {
	isVersionFolder := func(n *name) bool {
		return !n.isFile && len(n.tokens) == 1 && strings.HasPrefix(n.tokens[0].text, "version_")
	}
	for _, siblings := range t.siblings {
		folders := lists.Filter(siblings, isVersionFolder)
		if len(folders) == 0 || t.isWanted("version") {
			continue
		}

		tokens := lists.Map(folders, func(n *name) *token { return &n.tokens[0] })
		countsFromZero := seriesOfTokens(tokens).countsFromZero() && repetitionOf(tokens) != counted
		isLoggers := folders[0].parent != nil && spell(folders[0].parent.tokens) == "lightning_logs"
		if !isLoggers && !countsFromZero {
			continue
		}
		for _, token := range tokens {
			token.makeRunName()
			token.doubtful = !isLoggers
		}
	}
}

// cutDottedCounters reads "threads4.2" as the second run with four threads.
func (t *tree) cutDottedCounters() {
	endsDotted := func(n *name) bool { return len(n.tokens) > 0 && n.last().isDotted() }
	dotted := lists.Filter(t.belowRoot, endsDotted)

	for _, same := range lists.Partition(dotted, func(n *name) string { return n.last().key }) {
		if !haveDottedCounters(lists.Map(same, (*name).last)) {
			continue
		}
		for _, n := range same {
			last := n.last()
			whole, counter, _ := strings.Cut(last.value, ".")
			last.text = strings.TrimSuffix(last.text, "."+counter)
			last.value = whole
			n.tokens = append(n.tokens, token{kind: number, separator: ".", text: counter, value: counter})
		}
	}
}

func (n *name) last() *token { return &n.tokens[len(n.tokens)-1] }

// isDotted reports whether the token ends in two whole numbers with a point between them.
func (t *token) isDotted() bool {
	whole, fraction, _ := strings.Cut(t.value, ".")
	hasValue := t.kind == setting || t.kind == number
	return hasValue && isDigits(whole) && isDigits(fraction) && strings.HasSuffix(t.text, t.value)
}

// haveDottedCounters reports whether the digits after the point count runs. They do if they count, and either
// the key takes no fractions or they start again after whole numbers that are unlike those of versions.
func haveDottedCounters(same []*token) bool {
	var wholes, fractions []string
	for _, value := range lists.Distinct(lists.Map(same, valueText)) {
		whole, fraction, _ := strings.Cut(value, ".")
		wholes = append(wholes, whole)
		fractions = append(fractions, fraction)
	}

	settings, counters := newSeries(wholes), newSeries(fractions)
	if !counters.isCounter() || settings.has(0) {
		return false
	}
	key := lastWordOf(same[0].key)
	if wholeWords.has(key) {
		return true
	}

	startsAgain := len(settings.values) > 1 && len(wholes) >= 2*len(settings.values)
	areSwept := settings.isSweep() || settings.isPair() || (settings.arePowersOfTwo() && !settings.isDense())
	return startsAgain && areSwept && !counters.has(0) && key != "version" && key != "v"
}
