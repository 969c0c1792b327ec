package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// A phrase is the words of one name, with the letters and bare numbers that stand between them.
type phrase struct {
	tokens []token
	// id is equal for phrases that have the same words.
	id string
	// evidence says that the name holds a setting, or the name of hardware or a model.
	evidence bool
	// counted says that the name also tells which run it is.
	counted bool
}

// phraseOf returns the words of a name, other than those whose pieces are all given. isGiven may be nil.
func phraseOf(n *name, isGiven func(piece string) bool) phrase {
	var p phrase
	for _, t := range n.tokens {
		p.evidence = p.evidence || t.evidence
		p.counted = p.counted || t.kind == runName || t.kind == number

		isKept := t.kind == letter || t.kind == number || (t.kind == word && !isRestated(t, isGiven))
		if isKept {
			p.tokens = append(p.tokens, t)
		}
	}
	return p.between(0, len(p.words()))
}

// isRestated reports whether all the pieces of a word are given.
func isRestated(t token, isGiven func(piece string) bool) bool {
	if isGiven == nil {
		return false
	}
	return !slices.ContainsFunc(split(t.text), func(piece token) bool { return !isGiven(piece.text) })
}

// words returns the phrase's words in lower case.
func (p phrase) words() []string {
	var words []string
	for _, t := range p.tokens {
		if t.kind == word {
			words = append(words, strings.ToLower(t.text))
		}
	}
	return words
}

// between returns the part of the phrase from one of its words up to, but without, another.
func (p phrase) between(from, to int) phrase {
	positions := lists.Filter(lists.Indexes(p.tokens), func(i int) bool { return p.tokens[i].kind == word })
	if from >= to {
		p.tokens = nil
	} else {
		p.tokens = p.tokens[positions[from] : positions[to-1]+1]
	}
	p.id = strings.Join(p.words(), " ")
	return p
}

// spell writes tokens as they stood in their name.
func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 {
			text.WriteString(t.separator)
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// spellings returns one text for each id among the phrases. Where phrases with the same words are
// written differently, as "a_1_fast" and "a_2_fast" are, the text has the words alone.
func spellings(phrases []phrase) map[string]string {
	texts := map[string]string{}
	for _, alike := range lists.Partition(phrases, func(p phrase) string { return p.id }) {
		written := lists.Map(alike, func(p phrase) string { return spell(p.tokens) })
		if len(lists.Distinct(written)) > 1 {
			written = lists.Map(alike, phrase.spellWords)
		}
		texts[alike[0].id] = slices.Min(written)
	}
	return texts
}

func (p phrase) spellWords() string {
	return spell(lists.Filter(p.tokens, func(t token) bool { return t.kind == word }))
}
