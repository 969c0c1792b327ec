package names

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

var (
	// strongSeparator parts assignments more surely than the "_" and "-" that keys and values hold too.
	strongSeparator = parse.NewPattern(`--|__|[,;& ]+\+?|\b\+\b|\x00[-_]?`)
	numericValue    = parse.NewPattern(`(?i)^(-?` + quantityPattern + `)(?:[-_]|$)`)
	lastWord        = parse.NewPattern(`[-_]?[^-_]*$`)
)

// tokenizeAssignments reads a name with "=" in it, such as "bench_threads=8_mode=fast_run2".
func tokenizeAssignments(name string) []token {
	parts := strings.Split(name, "=")
	before, key := cutFirstKey(parts[0])
	tokens := tokenizePlain(before)

	for i, part := range parts[1:] {
		isLast := i == len(parts)-2
		var value, between, nextKey string
		if isLast {
			value, between = cutLastValue(part)
		} else {
			value, between, nextKey = cutValueAndKey(part)
		}

		tokens = append(tokens, assignment(key, value))
		tokens = append(tokens, tokenizePlain(between)...)
		key = nextKey
	}
	return tokens
}

func assignment(key, value string) token {
	t := newSetting(key+"="+value, key, value)
	t.separator = "_"
	t.certain = true
	if key == "" || value == "" || countingWords.has(key) || strings.Contains(value, stampMark) || isID(value) {
		t.makeRunName()
		t.isID = isID(value) && !countingWords.has(key)
	}
	return t
}

// cutFirstKey parts the text before the first "=" into the key and what leads it.
func cutFirstKey(text string) (before, key string) {
	start := 0
	if separators := strongSeparator().FindAllStringIndex(text, -1); separators != nil {
		start = separators[len(separators)-1][1]
	}
	start += len(leadOf(text[start:]))
	return text[:start], text[start:]
}

// leadOf returns the part of the text that is no part of the key at its end. That key is the last
// word, with any qualifiers before it, as in "bench_max_num_seqs".
func leadOf(text string) string {
	lead := lastWord().ReplaceAllString(text, "")
	for lead != "" {
		previous := lastWord().FindString(lead)
		if !qualifiers.has(strings.TrimLeft(previous, "-_")) {
			return text[:len(lead)+1]
		}
		lead = strings.TrimSuffix(lead, previous)
	}
	return ""
}

// cutValueAndKey parts the text between two "=".
func cutValueAndKey(text string) (value, between, key string) {
	// A number shows where it ends, so all the words after it are the key.
	if numeric := numericValue().FindStringSubmatch(text); numeric != nil && !strongSeparator().MatchString(text) {
		rest := text[len(numeric[0]):]
		if !strings.ContainsAny(rest, "0123456789") {
			return numeric[1], "", rest
		}
	}

	before, key := cutFirstKey(text)
	if !strings.HasSuffix(before, "++") {
		before = strings.TrimSuffix(before, "+")
	}
	value, between = cutLastValue(strings.TrimRight(before, "-_,;& "))
	return value, between, key
}

// cutLastValue parts the text after the last "=" into the value and what follows it.
func cutLastValue(text string) (value, after string) {
	if at := strongSeparator().FindStringIndex(text); at != nil && at[0] > 0 {
		value, after = cutLastValue(strings.TrimRight(text[:at[0]], "-_"))
		return value, after + "_" + text[at[0]:]
	}
	if numeric := numericValue().FindStringSubmatch(text); numeric != nil {
		return numeric[1], text[len(numeric[1]):]
	}

	// A value in words ends where the name goes on to a counter or another setting.
	tokens := tokenizePlain(text)
	end := min(1, len(tokens))
	for end < len(tokens) && (tokens[end].kind == word || tokens[end].kind == letter) {
		end++
	}
	value = spell(tokens[:end])
	return value, strings.TrimPrefix(text, value)
}
