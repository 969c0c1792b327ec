package names

import (
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/parse"
)

// A kind is what a piece of a name is taken for.
type kind uint8

const (
	// A word may or may not be a setting, such as "alice" or "offload".
	word kind = iota
	// A runName tells runs apart and nothing else, such as a date or "run3".
	runName
	// A letter stands alone. It tells no settings apart, but may be part of a name, as in "llm-d".
	letter
	// A number has no key. It counts runs, unless it is swept.
	number
	// A setting is a key and a value, such as "tp2" or "mode=fast".
	setting
)

// A token is one piece of a name.
type token struct {
	// text is the token as it is written, and separator is what stands before it.
	text      string
	separator string
	// key is in lower case. A setting has both, as has a counter such as "run3". A number has a value only.
	key   string
	value string

	kind kind
	// evidence marks a token that shows the name to describe a setup: a setting, or the name of hardware or a model.
	evidence bool
	// certain marks a setting that is one whatever values it takes.
	certain bool
	// doubtful marks a token that is taken to name a run, but may be a setting.
	doubtful bool
	// isID marks a run's name that is a hash or a random id.
	isID       bool
	repetition repetition
}

func (t *token) makeSetting(key string) {
	t.kind = setting
	t.key = key
	t.evidence = true
	t.certain = true
}

func (t *token) makeRunName() {
	t.kind = runName
	t.evidence = false
}

func isSetting(t *token) bool   { return t.kind == setting }
func keyOf(t *token) string     { return t.key }
func valueText(t *token) string { return t.value }

// tokenize reads one name by itself.
func tokenize(name string) []token { return tokenizer{}.tokenize(name) }

// A tokenizer remembers the tokens of each piece, since most names repeat the pieces of others.
type tokenizer map[string][]token

// tokenize reads the name of one file or folder.
func (known tokenizer) tokenize(name string) []token {
	name = markStamps(name)
	if strings.Contains(name, "=") {
		return tokenizeAssignments(name)
	}
	return known.tokenizePlain(name)
}

func tokenizePlain(name string) []token { return tokenizer{}.tokenizePlain(name) }

func (known tokenizer) tokenizePlain(name string) []token {
	pieces := split(name)
	tokens := make([]token, 0, len(pieces))
	for _, piece := range pieces {
		if isDigits(piece.text) {
			piece.kind = number
			piece.value = piece.text
			tokens = append(tokens, piece)
			continue
		}
		if known[piece.text] == nil {
			known[piece.text] = classify(piece.text)
		}

		first := len(tokens)
		tokens = append(tokens, known[piece.text]...)
		tokens[first].separator = piece.separator
	}
	return joinNeighbours(tokens)
}

// A number in a name may have "p" for its point, as in "0p5".
const numberPattern = `\d+(?:[.p]\d+)?(?:e-?\d\d?)?`

const (
	sizeSuffix = `(?:[kmg]i?b?|b)`
	timeSuffix = `(?:[mun]?s|sec|min|h)`

	// quantityPattern is a number that may have a unit, as "4k" and "30s" do.
	quantityPattern = numberPattern + `(?:` + sizeSuffix + `|` + timeSuffix + `)?`
)

var (
	bareNumber      = parse.NewPattern(`^` + numberPattern + `$`)
	keyThenNumber   = parse.NewPattern(`(?i)^(\pL+)(` + quantityPattern + `)$`)
	numberThenKey   = parse.NewPattern(`^(` + numberPattern + `)(\pL+)$`)
	leadingKey      = parse.NewPattern(`^(\pL+)(\d+(?:\.\d+)?)`)
	namedDimensions = parse.NewPattern(`^(?:[a-zA-Z]\d{1,5}){3,}$`)
	isSize          = parse.NewPattern(`(?i)^` + sizeSuffix + `$`)
	isTime          = parse.NewPattern(`(?i)^` + timeSuffix + `$`)
	dimensions      = parse.NewPattern(`^\pL*\d+(?:x\d+)+$`)
)

// maxCounterDigits is how many digits the counter in a name such as "before2" has at most.
const maxCounterDigits = 2

// classify reads one piece by itself. It gives several tokens for keys that are run together, as in "tp2pp4".
func classify(piece string) []token {
	if !strings.ContainsFunc(piece, unicode.IsDigit) {
		return []token{classifyLetters(piece)}
	}
	if bareNumber().MatchString(piece) && !isID(piece) {
		return []token{{kind: number, text: piece, value: piece}}
	}

	leading := leadingKey().FindStringSubmatch(piece)
	isProduct := leading != nil && (products.has(leading[1]) || models.has(leading[1]))
	if isProduct || hardwareOrModel().MatchString(piece) || isShape(piece) {
		return []token{{kind: word, text: piece, evidence: true}}
	}
	if leading != nil && leading[0] == piece && sideWords.has(leading[1]) && len(leading[2]) <= maxCounterDigits {
		return []token{{kind: word, text: leading[1]}, {kind: number, text: leading[2], value: leading[2]}}
	}
	if joined := joinedKeys(piece); len(joined) > 1 {
		return joined
	}
	return []token{classifyMixed(piece)}
}

// minShapeSide is the least that the largest number in a shape with letters is.
const minShapeSide = 16 * one

// isShape reports whether a piece gives dimensions, as "64x64x64" and "m128n128k64" do.
func isShape(piece string) bool {
	if dimensions().MatchString(piece) {
		return true
	}
	if !namedDimensions().MatchString(piece) || hash().MatchString(piece) || joinedKeys(piece) != nil {
		return false
	}

	sides := newSeries(strings.FieldsFunc(piece, unicode.IsLetter))
	return !sides.padded && sides.arePowersOfTwo() && slices.Max(sides.values) >= minShapeSide
}

// unlimited stands for the number of a setting that has no limit.
const unlimited = "inf"

func classifyLetters(piece string) token {
	switch {
	case piece == stampMark:
		return token{kind: runName}
	case len(piece) == 1:
		return token{kind: letter, text: piece}
	}

	// Load generators write an unlimited rate as "infqps".
	if key, isUnlimited := strings.CutPrefix(piece, unlimited); isUnlimited && countedThings.has(key) {
		return newSetting(piece, key, unlimited)
	}
	return token{kind: word, text: piece}
}

// classifyMixed reads a piece that has both letters and digits.
func classifyMixed(piece string) token {
	keyFirst := keyThenNumber().FindStringSubmatch(piece)
	leading := leadingKey().FindStringSubmatch(piece)
	switch {
	case keyFirst != nil && isSettingWord(keyFirst[1]) && len(keyFirst[1]) > 1:
		return newSetting(piece, keyFirst[1], keyFirst[2])
	case leading != nil && countingWords.has(leading[1]):
		return newCounter(piece, leading[1], piece[len(leading[1]):])
	case isID(piece):
		return token{kind: runName, text: piece, isID: true}
	case ordinal().MatchString(piece):
		return token{kind: runName, text: piece}
	case keyFirst != nil:
		return newSetting(piece, keyFirst[1], keyFirst[2])
	}

	numberFirst := numberThenKey().FindStringSubmatch(piece)
	switch {
	case numberFirst == nil:
		return token{kind: word, text: piece}
	case isSize().MatchString(numberFirst[2]):
		return newSetting(piece, sizeKey, piece)
	case isTime().MatchString(numberFirst[2]):
		return newSetting(piece, durationKey, piece)
	}
	t := newSetting(piece, numberFirst[2], numberFirst[1])
	t.certain = true
	return t
}

// These are the keys of quantities such as "4k" and "30s", where no word before them gives one.
const (
	sizeKey     = "size"
	durationKey = "duration"
)

func newSetting(text, key, value string) token {
	return token{
		kind:     setting,
		text:     text,
		key:      strings.ToLower(key),
		value:    value,
		evidence: true,
		certain:  isSettingWord(key),
	}
}

func newCounter(text, key, value string) token {
	return token{kind: runName, text: text, key: strings.ToLower(key), value: value}
}

// joinedKeys reads a piece such as "in128out64". It returns nil unless every key in it is a usual one.
func joinedKeys(piece string) []token {
	var tokens []token
	for piece != "" {
		parts := leadingKey().FindStringSubmatch(piece)
		if parts == nil {
			return nil
		}

		switch key := parts[1]; {
		case countingWords.has(key):
			tokens = append(tokens, newCounter(parts[0], key, parts[2]))
		case isSettingWord(key), unclearWords.has(key):
			tokens = append(tokens, newSetting(parts[0], key, parts[2]))
		default:
			return nil
		}
		piece = piece[len(parts[0]):]
	}
	return tokens
}
