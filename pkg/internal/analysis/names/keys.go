package names

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// settleKeys decides which of the tokens that look like settings are keys, by the values that each takes in
// all the names. The others become names of runs, or words.
func (t *tree) settleKeys() {
	byKey := lists.Partition(tokensWhere(t.allNames(), isSetting), keyOf)
	numbered := t.numberedWords(byKey)
	for _, same := range byKey {
		if !numbered[same[0].key] {
			t.settleKey(same)
			continue
		}
		for _, token := range same {
			*token = token.withoutNumber()
		}
	}

	for _, siblings := range t.siblings {
		keepFoldersWhole(siblings)
	}
}

// settleKey settles the tokens of one key.
func (t *tree) settleKey(same []*token) {
	key := same[0].key
	wanted := t.isWanted(key)
	varies := wanted || len(lists.Distinct(lists.Map(same, valueText))) > 1

	numbers := seriesOfTokens(same)
	level := repetitionOf(same)
	mayBeCases := mayNumberCases(key, numbers)
	counts := !wanted && countsRuns(key, numbers) && (!mayBeCases || level != counted)
	isDoubtful := mayBeCases && !outputWords.has(key)

	for _, token := range same {
		switch {
		case t.isIgnored(key):
			token.makeRunName()
		case counts && (!token.certain || key == "gpu"):
			token.makeRunName()
			token.doubtful = isDoubtful
		case !varies:
			token.kind = word
			token.evidence = isSettingWord(key) || len(same) > 1 || !podSuffix().MatchString(token.text)
		}
	}
}

// numberedWords returns the keys that are only words with a counter. Those of "fast1", "fast2",
// "safe1" and "safe2" are, since both count from the start and no name has both.
func (t *tree) numberedWords(byKey [][]*token) map[string]bool {
	words := map[string]bool{}
	for _, same := range byKey {
		key := same[0].key
		mayBeWord := (len(key) == 1 || !isSettingWord(key)) && !outputWords.has(key) && !unclearWords.has(key)
		numbers := seriesOfTokens(same)
		if !t.isWanted(key) && mayBeWord && numbers.isDense() && numbers.isCounter() {
			words[key] = true
		}
	}
	if len(words) < 2 {
		return nil
	}

	isNumbered := func(token token) bool { return token.kind == setting && words[token.key] }
	for _, f := range t.files {
		count := 0
		for _, n := range f.names {
			count += len(lists.Filter(n.tokens, isNumbered))
		}
		if count > 1 {
			return nil
		}
	}
	return words
}

// withoutNumber makes a plain word of a setting's key.
func (t token) withoutNumber() token {
	text := strings.Trim(strings.Replace(t.text, t.value, "", 1), "-_")
	return token{kind: word, text: text, separator: t.separator}
}

// keepFoldersWhole makes words of the keys that at most half of the folders in one place have.
// So "baseline", "tuned", "cache64" and "cache128" are four setups.
func keepFoldersWhole(siblings []*name) {
	folders := lists.Filter(siblings, func(n *name) bool { return !n.isFile })
	kinds := lists.Partition(folders, (*name).meaning)

	having := map[string]int{}
	for _, alike := range kinds {
		for _, token := range alike[0].tokens {
			if token.kind == setting {
				having[token.key]++
			}
		}
	}

	for _, folder := range folders {
		for i, token := range folder.tokens {
			// A swept number has no key in its text, and so would not tell the folders apart as a word.
			isSwept := token.text == token.value
			if token.kind == setting && !isSwept && 2*having[token.key] <= len(kinds) {
				folder.tokens[i].kind = word
			}
		}
	}
}

// takeKeys gives every file the keys that tell apart the files of some group, and returns them.
func (t *tree) takeKeys() []string {
	var keys []string
	having := map[string][]*file{}
	for _, f := range t.files {
		f.keyed = t.keyedSettings(f.names, func(*name, token) bool { return true })
		for _, entry := range f.keyed {
			if having[entry.Key] == nil {
				keys = append(keys, entry.Key)
			}
			having[entry.Key] = append(having[entry.Key], f)
		}
	}

	splits := t.splittingKeys()
	var taken []string
	for _, key := range keys {
		files := having[key]
		if !t.isWanted(key) && (!splits[key] || restates(key, files)) {
			continue
		}

		free := freeKey(key, files)
		for _, f := range files {
			f.settings.Set(free, f.keyed.Get(key))
		}
		taken = append(taken, free)
	}
	return taken
}

// keyedSettings returns the settings in a path that pass a test.
// A key that comes again with another value is numbered. One in a folder that holds
// all the files gives way to the same key further down.
func (t *tree) keyedSettings(names []*name, passes func(*name, token) bool) record.Fields {
	var settings record.Fields
	for i, n := range names {
		inName := map[string]bool{}
		for _, token := range n.tokens {
			if token.kind != setting || !passes(n, token) {
				continue
			}
			if n.depth < t.rootDepth && anyHasKey(names[i+1:], token.key) {
				continue
			}

			key, value := token.key, valueOf(token.value)
			for again := 2; inName[key] || conflicts(settings, key, value); again++ {
				key = token.key + "_" + strconv.Itoa(again)
			}
			inName[key] = true
			settings.Set(key, value)
		}
	}
	return settings
}

func anyHasKey(names []*name, key string) bool {
	return slices.ContainsFunc(names, func(n *name) bool {
		return slices.ContainsFunc(n.tokens, func(t token) bool { return t.kind == setting && t.key == key })
	})
}

// conflicts reports whether the fields have the key with another value.
func conflicts(fields record.Fields, key string, value record.Value) bool {
	known, found := fields.Lookup(key)
	return found && known.String() != value.String()
}

// splittingKeys returns the keys in which two files of some group differ. Lacking a key is a difference.
func (t *tree) splittingKeys() map[string]bool {
	splits := map[string]bool{}
	compare := func(a, b *file) {
		for _, entry := range a.keyed {
			if b.keyed.Get(entry.Key).String() != entry.Value.String() {
				splits[entry.Key] = true
			}
		}
	}
	for _, files := range t.groups {
		for _, f := range files[1:] {
			compare(files[0], f)
			compare(f, files[0])
		}
	}
	return splits
}

// restates reports whether the key, in all the files that have it, has the value of one other
// key: of their config, or taken from their names already.
func restates(key string, files []*file) bool {
	for _, other := range slices.Concat(files[0].config, files[0].settings) {
		differs := func(f *file) bool {
			known, found := f.config.Lookup(other.Key)
			if !found {
				known = f.settings.Get(other.Key)
			}
			return known.String() != f.keyed.Get(key).String()
		}
		if !slices.ContainsFunc(files, differs) {
			return true
		}
	}
	return false
}

// freeKey returns the key under which a setting can be given to the files without hiding one that they have.
func freeKey(key string, files []*file) string {
	isInUse := func(f *file) bool {
		return conflicts(f.config, key, f.keyed.Get(key)) || !f.settings.Get(key).Absent()
	}
	if slices.ContainsFunc(files, isInUse) {
		return "named_" + key
	}
	return key
}
