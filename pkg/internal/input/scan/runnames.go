package scan

import (
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/parse"
)

// The last word of a key says what its value is, and the words before say whose it is.
var (
	// runWords end the keys that name a run, or the place where it ran.
	runWords = strings.Fields("port ports seed seeds randseed rngseed randomstate uuid guid pid host hosts hostname " +
		"ip addr address timestamp date datetime trial")
	// amountWords make a setting of a plural among those, as in num_hosts.
	amountWords = strings.Fields("n num max min")
	// stateWords end the keys of seeds, if one of the randomWords comes before.
	stateWords  = strings.Fields("state key")
	randomWords = strings.Fields("random rand rng prng")
	// referenceWords end the keys that name a run, unless they refer to one of the subjectWords.
	referenceWords = strings.Fields("id ids url urls uri")
	subjectWords   = strings.Fields("model tokenizer dataset data lora adapter token image")
	// placeWords end the keys of files, which name a run if one of the outputWords comes before.
	placeWords  = strings.Fields("path dir directory folder file filename prefix")
	outputWords = strings.Fields("output outputs out result results log logs artifact artifacts export report " +
		"save dump tmp temp work working profile id")
	// A time names a run if one of the momentWords comes before. Others, such as min_time, are settings.
	timeWords   = strings.Fields("time at")
	momentWords = strings.Fields("start started end ended finish finished created updated")
	// countWords end the keys that count repetitions, if one of the repetitionWords comes before.
	countWords      = strings.Fields("number index idx")
	repetitionWords = strings.Fields("run job repeat rep trial attempt")
)

// localAddress matches a host and port without a scheme. A name such as vllm:8000 may be an image.
var localAddress = parse.NewPattern(`^(?:localhost|\d+\.\d+\.\d+\.\d+):\d+`)

var uuidShape = parse.NewPattern(`^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

// NamesRun reports whether a field tells true repeats apart, as a port, a seed, an id,
// a host, an output path or a time does. It goes by the whole words of the key, and
// by the shape of the value.
func NamesRun(key, value string) bool {
	last := lastWord(key)
	has := func(wanted []string) bool {
		return slices.ContainsFunc(keyWords(key), func(word string) bool { return slices.Contains(wanted, word) })
	}

	switch {
	case slices.Contains(runWords, last):
		return !strings.HasSuffix(last, "s") || !has(amountWords)
	case slices.Contains(stateWords, last) && has(randomWords):
		return true
	case slices.Contains(referenceWords, last) || isWebAddress(value):
		return !has(subjectWords)
	case slices.Contains(placeWords, last):
		return has(outputWords)
	case slices.Contains(timeWords, last) && has(momentWords):
		return true
	case slices.Contains(countWords, last) && has(repetitionWords):
		return true
	}
	return isMoment(value) || uuidShape().MatchString(value)
}

func isWebAddress(value string) bool {
	hasScheme := strings.HasPrefix(value, "http://") || strings.HasPrefix(value, "https://")
	return hasScheme || localAddress().MatchString(value)
}

// isMoment reports whether a value is a date with a time of day. A date alone may be a version.
func isMoment(value string) bool {
	if len(value) <= len("2006-01-02") || !strings.HasPrefix(value, "20") {
		return false
	}
	_, isTime := parse.Time(value)
	return isTime
}

// lastWord returns the last of a key's words. It is asked of every setting, so it spares plain keys the splitting.
func lastWord(key string) string {
	tail := key[strings.LastIndexAny(key, "._")+1:]
	if tail != "" && !strings.ContainsFunc(tail, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return tail
	}

	words := keyWords(key)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// keyWords splits a key such as "server.ncclPort" into words in lower case.
func keyWords(key string) []string {
	var spaced strings.Builder
	spaced.Grow(len(key))

	previous := ' '
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
