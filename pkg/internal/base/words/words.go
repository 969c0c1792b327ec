// Package words parts the name of a metric or a setting into its words, so that
// its meaning is never taken from a part of a word. [Split] gives the words, and a
// [Set] is a vocabulary to look them up in.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Split returns the words of a name in lower case. Words end at punctuation and at the
// capitals of camelCase. A slash is the word "per": "peakMB/s" gives peak, mb, per and s.
func Split(name string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

	var words []string
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(name, "/", " per "), isSeparator) {
		letters := []rune(part)
		start := 0
		for i := 1; i < len(letters); i++ {
			if startsWord(letters[start:i], letters[i:]) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

// startsWord reports whether rest begins a new word after the word so far.
func startsWord(soFar, rest []rune) bool {
	last := soFar[len(soFar)-1]

	// A number is a part of a short word such as "p99" or "fp16", but not of "latency99".
	if unicode.IsDigit(rest[0]) {
		const longestWithNumber = 2
		return unicode.IsLetter(last) && len(soFar) > longestWithNumber
	}
	if !unicode.IsUpper(rest[0]) {
		return false
	}

	// Asking for two small letters on one side keeps "MiB" and "IOPs" whole.
	endsSmall := len(soFar) >= 2 && areSmall(soFar[len(soFar)-2:])
	goesOnSmall := len(rest) >= 3 && areSmall(rest[1:3])
	return endsSmall || goesOnSmall || unicode.IsDigit(last)
}

func areSmall(pair []rune) bool {
	return unicode.IsLower(pair[0]) && unicode.IsLower(pair[1])
}

// A Set is a vocabulary of words in lower case.
type Set map[string]bool

// NewSet makes a set of the words in a list that spaces separate.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// HasAny reports whether any of the words is in the set.
func (s Set) HasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}
