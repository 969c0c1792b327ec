package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// settleLetters makes words of the single letters that tell apart series of counted runs, as in "A_1" and "B_1".
func (t *tree) settleLetters() {
	wanted := t.wantedLetters()
	for _, siblings := range t.siblings {
		if !slices.ContainsFunc(siblings, func(n *name) bool { return len(n.letters()) > 0 }) {
			continue
		}

		kinds := lists.Partition(siblings, (*name).meaning)
		for _, alike := range kinds {
			// A name of letters alone stands among words as "c" does beside "go" and "rust".
			isAmongWords := len(kinds) > 1 && alike[0].meaning() == ""
			varies := isAmongWords || len(lists.Distinct(lists.Map(alike, (*name).spellLetters))) > 1

			letters := slices.Concat(lists.Map(alike, (*name).letters)...)
			level := repetitionOf(letters)
			for _, token := range letters {
				if wanted.has(token.text) || (varies && level == counted) {
					token.kind = word
				}
				token.doubtful = token.kind == letter && varies && level == recurring
			}
		}
	}
}

// letters returns the single letters of a name, other than those that name a host, as in "server_a".
func (n *name) letters() []*token {
	var letters []*token
	for i, token := range n.tokens {
		if token.kind == letter && (i == 0 || !hostWords.has(n.tokens[i-1].text)) {
			letters = append(letters, &n.tokens[i])
		}
	}
	return letters
}

func (n *name) spellLetters() string {
	return strings.ToLower(strings.Join(lists.Map(n.letters(), func(t *token) string { return t.text }), " "))
}

// wantedLetters returns the letters that are words in the wanted setups and variants.
func (t *tree) wantedLetters() vocabulary {
	letters := vocabulary{}
	for _, wanted := range t.options.Wanted {
		if wanted.Key != VariantKey && !IsSetupKey(wanted.Key) {
			continue
		}
		for _, value := range wanted.Value {
			for _, token := range outerLetters(tokenize(value.String())) {
				letters[strings.ToLower(token.text)] = true
			}
		}
	}
	return letters
}

// outerLetters returns the letters at the ends of a setup or variant. Only one that was taken for a word stands there.
func outerLetters(tokens []token) []token {
	if len(tokens) == 0 {
		return nil
	}
	ends := []token{tokens[0], tokens[len(tokens)-1]}
	return lists.Filter(ends, func(t token) bool { return t.kind == letter })
}
