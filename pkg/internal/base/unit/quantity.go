package unit

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/words"
)

// A quantity is the kind of thing that a unit measures, be it stated or a part of a metric's name.
type quantity int

const (
	unstated quantity = iota
	// duration is a time, also for each of something.
	duration
	// size is a number of bytes, also for each of something.
	size
	// rate is anything but a time, per time.
	rate
	// countPerOperation is a unit such as "allocs/op".
	countPerOperation
	// timeOrRate is a name such as "ops_ms", which may mean either.
	timeOrRate
)

var (
	secondWords   = words.NewSet("s sec secs second seconds")
	fractionWords = words.NewSet(`ms msec millis millisecond milliseconds us µs μs usec micros microsecond microseconds
		ns nsec nanos nanosecond nanoseconds`)
	// periodWords are a time only after "per". Alone, "min" is as likely a minimum.
	periodWords = words.NewSet("min minute h hr hour day")
	sizeWords   = words.NewSet("bytes kb mb gb tb kib mib gib tib kbit mbit gbit")
	// pluralWords name things that are counted. "rows_s" is a rate, but "load_rows_s" may be a time.
	pluralWords = words.NewSet(`tokens toks requests reqs ops operations queries items rows records samples images imgs
		frames messages msgs events packets pkts transactions txns iterations iters steps lines docs files words
		reads writes calls jobs tasks examples batches elements keys errors failures retries`)
	// usualRateWords always make a rate with "_s", though "req_ms" is the time of one request.
	usualRateWords = words.NewSet("tokens toks tok reqs req ops it imgs img msgs msg pkts pkt txns txn tx")
	// singleItemWords show that the time of one thing is meant, as in "first_tok_s".
	singleItemWords = words.NewSet("per first last inter")
	// persecWords are "per second" written as one word.
	persecWords = words.NewSet("persec persecond")
)

// quantityOfUnit reads a stated unit, of which inUnit are the words.
func quantityOfUnit(name string, inUnit []string) quantity {
	top, _, _ := strings.Cut(measureOf(name).dimension, "/")
	switch {
	case top == timeDimension:
		return duration
	case IsRate(name):
		return rate
	case top == sizeDimension:
		return size
	}
	return quantityOfWords(inUnit)
}

// quantityOfWords finds the unit that is spelt out in a name.
func quantityOfWords(name []string) quantity {
	if persecWords.HasAny(name) {
		return rate
	}

	for i, word := range name {
		isPer := wordAt(name, i-1) == "per"
		switch {
		case isPer && (isTimeWord(word) || periodWords[word]):
			return rate
		case isTimeWord(word):
			return quantityBeforeTime(name[:i], word)
		}
	}

	switch {
	case sizeWords[wordAt(name, len(name)-1)] && !slices.Contains(name, "per"):
		return size
	case wordAt(name, len(name)-2) == "per" && wordAt(name, len(name)-1) == "op":
		return countPerOperation
	}
	return unstated
}

// quantityBeforeTime tells "decode_s" from "tokens_s", given the words before the unit of time.
func quantityBeforeTime(before []string, timeWord string) quantity {
	if costWords.HasAny(before) || singleItemWords[wordAt(before, len(before)-2)] {
		return duration
	}

	last := wordAt(before, len(before)-1)
	isOnlyPlural := pluralWords[last] && len(before) == 1
	switch {
	case secondWords[timeWord] && (usualRateWords[last] || sizeWords[last] || isOnlyPlural):
		return rate
	case pluralWords[last] || sizeWords[last]:
		return timeOrRate
	}
	return duration
}

func isTimeWord(word string) bool {
	return secondWords[word] || fractionWords[word]
}
