package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// A wanted key is taken even where it tells no files apart. That lets one side of a
// comparison, which may lack some of the setups, be named just as the other side is.

// takeWantedSetups gives each file the wanted setups that its path has.
func (t *tree) takeWantedSetups() []string {
	folders := func(f *file) string {
		return strings.Join(lists.Map(f.folders, func(p phrase) string { return spell(p.tokens) }), "/")
	}

	var keys []string
	for i := 0; ; i++ {
		key := setupKey(i)
		values, wanted := t.options.Wanted.Lookup(key)
		if !wanted {
			return keys
		}
		if t.takeKnownValues(key, values, "/", folders) {
			keys = append(keys, key)
		}
	}
}

// takeWantedVariant gives each file the wanted variant that its name has.
func (t *tree) takeWantedVariant() []string {
	// Values and names are compared by their words, since either may have any separators.
	byWords := map[string]record.Value{}
	var spaced []record.Value
	for _, value := range t.options.Wanted.Get(VariantKey) {
		id := variantID(value.String())
		byWords[id] = value
		spaced = append(spaced, record.Text(id))
	}
	if len(spaced) == 0 {
		return nil
	}
	found := t.takeKnownValues(VariantKey, spaced, " ", wordsOf)

	base, hasBase := byWords[baseVariant]
	for _, f := range t.files {
		id, has := f.settings.Lookup(VariantKey)
		switch {
		case has:
			f.settings.Set(VariantKey, byWords[id.String()])
		case hasBase && t.mayBeBase(f):
			f.settings.Set(VariantKey, base)
			found = true
		}
	}
	if !found {
		return nil
	}
	return []string{VariantKey}
}

// variantID returns the words of a variant that was found among other results.
func variantID(variant string) string {
	n := &name{tokens: tokenize(variant)}
	if len(outerLetters(n.tokens)) > 0 {
		for _, token := range n.letters() {
			token.kind = word
		}
	}
	return phraseOf(n, nil).id
}

// mayBeBase reports whether a file without a wanted variant has the plain name, and not some other variant.
func (t *tree) mayBeBase(f *file) bool {
	if !f.config.Get(VariantKey).Absent() {
		return false
	}
	return len(t.options.BaseWords) == 0 || slices.Contains(t.options.BaseWords, wordsOf(f))
}

// takeKnownValues gives each file the value that stands, between separators, last in its text.
// Of those that end together it takes the longest. It reports whether any file has one.
func (t *tree) takeKnownValues(key string, values []record.Value, separator string, text func(*file) string) bool {
	known := map[string]record.Value{}
	for _, value := range values {
		known[value.String()] = value
	}

	found := false
	for _, f := range t.files {
		value := lastKnown(strings.Split(text(f), separator), separator, known)
		if !value.Absent() && f.config.Get(key).Absent() {
			f.settings.Set(key, value)
			found = true
		}
	}
	return found
}

func lastKnown(parts []string, separator string, known map[string]record.Value) record.Value {
	for end := len(parts); end > 0; end-- {
		for start := range end {
			if value, found := known[strings.Join(parts[start:end], separator)]; found {
				return value
			}
		}
	}
	return record.Value{}
}

// keepIfTheySeparate reports whether the wanted keys tell apart all the files that have
// different values of their own. If they do not, it takes those keys away again.
func (t *tree) keepIfTheySeparate(keys []string, own map[*file]string) bool {
	if len(keys) == 0 {
		return false
	}
	if separate(keys, own) {
		return true
	}

	for _, f := range t.files {
		f.settings = f.settings.Without(keys...)
	}
	return false
}

func separate(keys []string, own map[*file]string) bool {
	ownOf := map[string]string{}
	for f, value := range own {
		wanted := strings.Join(lists.Map(keys, func(key string) string { return f.settings.Get(key).String() }), "/")
		other, seen := ownOf[wanted]
		if strings.Trim(wanted, "/") == "" || (seen && other != value) {
			return false
		}
		ownOf[wanted] = value
	}
	return true
}

// takeWantedSweeps makes settings of the bare numbers that are a part of a wanted sweep.
func (t *tree) takeWantedSweeps(undecided [][]slot) {
	for _, wanted := range t.options.Wanted {
		if anyHasKey(t.allNames(), wanted.Key) {
			continue
		}

		known := sweep{values: newSeries(lists.Map(wanted.Value, record.Value.String)).values}
		fitting := lists.Filter(undecided, func(slots []slot) bool {
			if slots[0].token().kind != number {
				return false
			}
			if slots[0].wordBefore() == wanted.Key {
				return true
			}
			numbers := seriesOf(slots)
			mayCountRuns := len(numbers.values) > 1 && numbers.isCounter()
			return wanted.Key == defaultSweepKey && known.covers(numbers) && !mayCountRuns
		})

		// A sweep stands at one place in the paths. Numbers further on count its repeats.
		for _, slots := range fitting {
			first := fitting[0][0]
			if slots[0].name.depth == first.name.depth && slots[0].ordinal == first.ordinal {
				setKey(slots, wanted.Key)
			}
		}
	}
}

// productVersion matches a product with its version, such as "pg15" or "gcc-13".
var productVersion = parse.NewPattern(`^(\pL+)[-_]?(\d+(?:\.\d+)*)$`)

// takeWantedProducts makes settings of the words such as "pg15" whose letters are a wanted key.
func (t *tree) takeWantedProducts() {
	if len(t.options.Wanted) == 0 {
		return
	}

	for _, token := range tokensWhere(t.allNames(), func(token *token) bool { return token.kind == word }) {
		parts := productVersion().FindStringSubmatch(token.text)
		if parts == nil {
			continue
		}

		// The "h" of "h100" is no key, although other names may have one so spelled.
		key := strings.ToLower(parts[1])
		if t.isWanted(key) && (products.has(key) || models.has(key)) {
			token.value = parts[2]
			token.makeSetting(key)
		}
	}
}
