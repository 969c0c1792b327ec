package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// baseVariant is the variant of a file whose name has only the words that all the others have too.
const baseVariant = "base"

// takeVariant takes the words in which the names of files differ, if there is evidence that
// they are settings. It returns the key if it does.
func (t *tree) takeVariant() []string {
	for _, f := range t.files {
		f.readWords()
	}

	key := t.freeWordKey(VariantKey)
	members := t.filesWithVariants()
	if t.isIgnored(key) {
		for _, f := range members {
			f.words = phrase{}
		}
		return nil
	}

	own := map[*file]string{}
	for _, f := range members {
		own[f] = wordsOf(f)
	}
	wanted := t.takeWantedVariant()
	if t.keepIfTheySeparate(wanted, own) {
		return wanted
	}
	if len(members) == 0 {
		return nil
	}

	phrases := withoutSharedEnds(lists.Map(members, func(f *file) phrase { return f.words }))
	texts := spellings(phrases)
	if _, isTaken := texts[baseVariant]; !isTaken {
		texts[""] = baseVariant
	}
	for i, f := range members {
		f.settings.Set(key, wordValue(texts[phrases[i].id]))
	}
	return []string{key}
}

// readWords sets the words of the file's name, less those that repeat its config or its setup.
func (f *file) readWords() {
	if len(f.names) == 0 || !f.names[len(f.names)-1].isFile {
		return
	}

	f.words = phraseOf(f.names[len(f.names)-1], f.isGiven)
}

// isGiven reports whether a piece of the file's name only marks a rerun, or is a piece of one of its values.
func (f *file) isGiven(piece string) bool {
	piece = strings.ToLower(piece)
	return rerunWords[piece] || havePiece(f.config, piece) || havePiece(f.settings, piece)
}

// havePiece reports whether any of the values has a piece, which is in lower case.
func havePiece(fields record.Fields, piece string) bool {
	isThePiece := func(t token) bool { return strings.ToLower(t.text) == piece }
	for _, field := range fields {
		// The search spares nearly all values the splitting.
		value := field.Value.String()
		if strings.Contains(strings.ToLower(value), piece) && slices.ContainsFunc(split(value), isThePiece) {
			return true
		}
	}
	return false
}

func wordsOf(f *file) string { return f.words.id }

// filesWithVariants returns the files of the groups that have variants, and the files beside them.
func (t *tree) filesWithVariants() []*file {
	folders := map[string]bool{}
	for _, files := range t.groups {
		if !differ(files, wordsOf) || !haveVariants(files) {
			continue
		}
		for _, f := range files {
			folders[f.above(len(f.folders))] = true
		}
	}
	if len(folders) == 0 {
		return nil
	}

	// A folder that lacks one of the variants still names the others in the same way.
	words := map[string]bool{}
	isBeside := func(f *file) bool { return folders[f.above(len(f.folders))] }
	for _, f := range lists.Filter(t.files, isBeside) {
		words[f.format+"/"+wordsOf(f)] = true
	}
	return lists.Filter(t.files, func(f *file) bool { return words[f.format+"/"+wordsOf(f)] })
}

// haveVariants reports whether the words in which the files differ are settings. They are if a
// name also holds a setting, or if the words come again in run after run, as a folder's name does.
func haveVariants(files []*file) bool {
	if slices.ContainsFunc(files, func(f *file) bool { return f.words.evidence }) {
		return true
	}

	repeated := lists.Filter(lists.Partition(files, wordsOf), func(alike []*file) bool { return len(alike) > 1 })
	allCounted := !slices.ContainsFunc(files, func(f *file) bool { return !f.words.counted })
	return len(repeated) > 1 || (len(repeated) == 1 && allCounted)
}

// withoutSharedEnds drops the words with which all the phrases start or end.
func withoutSharedEnds(phrases []phrase) []phrase {
	words := lists.Map(phrases, phrase.words)
	leading := sharedStart(words)

	reversed := lists.Map(words, func(all []string) []string {
		rest := slices.Clone(all[leading:])
		slices.Reverse(rest)
		return rest
	})
	trailing := sharedStart(reversed)

	trimmed := make([]phrase, len(phrases))
	for i, p := range phrases {
		trimmed[i] = p.between(leading, len(words[i])-trailing)
	}
	return trimmed
}

// sharedStart counts the words with which all the lists start.
func sharedStart(all [][]string) int {
	shared := len(all[0])
	for _, words := range all[1:] {
		same := 0
		for same < min(shared, len(words)) && words[same] == all[0][same] {
			same++
		}
		shared = same
	}
	return shared
}
