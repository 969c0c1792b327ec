package names

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
)

// joinNeighbours makes one token of the pieces that belong together, such as "run_3" and "batch_size_32".
func joinNeighbours(tokens []token) []token {
	tokens = joinPairs(tokens, spelledCount)
	tokens = joinPairs(tokens, countedRun)
	tokens = joinPairs(tokens, productName)
	tokens = joinPairs(tokens, machineType)
	tokens = joinNumbersBeforeKeys(tokens)
	tokens = joinPairs(tokens, keyAndValue)
	tokens = joinQualifiers(tokens)

	for i, t := range tokens {
		if t.kind == word && runWords.has(t.text) {
			tokens[i].kind = runName
		}
	}
	return tokens
}

// A pairRule returns the token that two neighbours make together, if they belong together.
type pairRule func(first, second token) (joined token, ok bool)

// joinPairs applies a rule from left to right. A joined token may be joined again. It works in place.
func joinPairs(tokens []token, rule pairRule) []token {
	out := tokens[:0]
	for _, next := range tokens {
		if len(out) > 0 {
			last := &out[len(out)-1]
			if joined, ok := rule(*last, next); ok {
				*last = spanning(joined, *last, next)
				continue
			}
		}
		out = append(out, next)
	}
	return out
}

// spanning gives a joined token the text of its two parts.
func spanning(joined, first, second token) token {
	joined.separator = first.separator
	joined.text = first.text + second.separator + second.text
	return joined
}

// spelledCount joins "two_decoders" and "one_gpu".
func spelledCount(first, second token) (token, bool) {
	count := slices.Index(spelledNumbers, strings.ToLower(first.text)) + 1
	if count == 0 {
		return token{}, false
	}
	things := strings.TrimSuffix(second.text, "s") + "s"
	return newSetting("", things, strconv.Itoa(count)), countedThings.has(things)
}

// countedRun joins "run_3", "host-b", "job 2026-03-01" and "second_run".
func countedRun(first, second token) (token, bool) {
	isCounter := second.kind == number || second.kind == letter || second.kind == runName || runWords.has(second.text)
	counts := first.kind == word && countingWords.has(first.text) && isCounter
	if counts {
		return newCounter("", first.text, second.value), true
	}

	isCounted := countingWords.has(second.text) || strings.EqualFold(second.text, "of")
	return token{kind: runName}, isCounted && (runWords.has(first.text) || ordinal().MatchString(first.text))
}

var modelSize = parse.NewPattern(`(?i)^[\d.]+b$`)

// minVersion is the least whole number that is a version in a name such as "gcc-12", and no counter as in "redis-2".
const minVersion = 8

// maxModelVersion is the highest number that is a model's version. The 128 in "llama_128" is a length.
const maxModelVersion = 15

// productName joins "GLM-4.5", "gcc-12", "llama-3" and "Qwen3-8B".
func productName(first, second token) (token, bool) {
	if second.kind != number {
		isModelSize := first.kind == word && first.evidence && modelSize().MatchString(second.text)
		return token{kind: word, evidence: true}, isModelSize
	}

	version, _ := strconv.Atoi(second.text)
	isLikeVersion := strings.Contains(second.text, ".") || (version >= minVersion && len(second.text) <= 4)
	isOfModel := models.has(first.text) && (version <= maxModelVersion || strings.EqualFold(first.text, "resnet"))
	return token{kind: word, evidence: true}, isOfModel || (products.has(first.text) && isLikeVersion)
}

// machineType joins "t3.micro" and "c5.xlarge".
func machineType(first, second token) (token, bool) {
	isType := second.separator == "." && machineSizes.has(second.text) && machineFamily().MatchString(first.text)
	return token{kind: word, evidence: true}, isType
}

// keyAndValue joins "threads_8", "block-4k" and "rtt_5ms".
func keyAndValue(first, second token) (token, bool) {
	isKey := (first.kind == word || first.kind == letter) && isSettingWord(first.text)
	isQuantity := second.kind == setting && second.value == second.text
	if isQuantity && first.kind == word && (sizeWords.has(first.text) || timeWords.has(first.text)) {
		isKey = true
	}
	if isKey && second.text == unlimited {
		return newSetting("", first.text, unlimited), true
	}
	if !isKey || (second.kind != number && !isQuantity) {
		return token{}, false
	}

	// A single letter is as often the name of a run, as in "c_1" after "a_1" and "b_1".
	joined := newSetting("", first.text, second.value)
	return joined, first.kind != letter || !strings.EqualFold(first.text, "c")
}

// joinNumbersBeforeKeys joins "8_threads". It goes from the right, so that the 2 in
// "8_threads_2_gpus" is taken before "threads" could claim it.
func joinNumbersBeforeKeys(tokens []token) []token {
	for i := len(tokens) - 1; i > 0; i-- {
		value, key := tokens[i-1], tokens[i]
		numberFollows := i+1 < len(tokens) && tokens[i+1].kind == number
		if value.kind == number && key.kind == word && countedThings.has(key.text) && !numberFollows {
			joined := spanning(newSetting("", key.text, value.value), value, key)
			tokens = slices.Replace(tokens, i-1, i+1, joined)
		}
	}
	return tokens
}

// joinQualifiers makes "max_batch_size" the key in "max_batch_size32".
func joinQualifiers(tokens []token) []token {
	for i := len(tokens) - 1; i > 0; i-- {
		qualifier, t := tokens[i-1], tokens[i]
		keyLeads := t.kind == setting && strings.HasPrefix(strings.ToLower(t.text), t.key)
		isQualified := t.certain && len(t.key) > 2
		if keyLeads && isQualified && qualifier.kind == word && qualifiers.has(qualifier.text) {
			t.key = strings.ToLower(qualifier.text) + t.separator + t.key
			tokens = slices.Replace(tokens, i-1, i+1, spanning(t, qualifier, t))
		}
	}
	return tokens
}
