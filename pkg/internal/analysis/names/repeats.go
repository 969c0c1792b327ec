package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// A letter, a bare number or a padded key usually names a run. It does not if several files have it and
// each has a counter of its own, as in "ycsb_a_run1" and "ycsb_a_run2". This file gathers that evidence.

// A repetition says how a token comes again in paths that differ only in what names a run.
type repetition uint8

const (
	single repetition = iota
	// recurring paths differ in something such as a date, which a whole series of runs may share.
	recurring
	// counted paths differ in a run counter.
	counted
)

// A countedPath is the tokens of one path, parted into its run counter and the others.
type countedPath struct {
	// counter is nil if there is none.
	counter *token
	// others leaves out dates, job numbers and the like.
	others []*token
	ids    []*token
}

// markRepetitions sets the repetition of every token, and doubts the ids that several runs share.
func (t *tree) markRepetitions() {
	paths := lists.Map(t.files, partPath)
	for _, alike := range lists.Partition(paths, countedPath.signature) {
		if len(alike) < 2 {
			continue
		}

		level := recurring
		if areCounted(alike) {
			level = counted
		}
		for _, path := range alike {
			for _, token := range path.others {
				token.repetition = max(token.repetition, level)
			}
		}
		doubtSharedIDs(alike)
	}
}

func partPath(f *file) countedPath {
	tokens := tokensWhere(f.names, func(*token) bool { return true })
	path := countedPath{others: make([]*token, 0, len(tokens))}
	for _, token := range tokens {
		if rank := token.counterRank(); rank > noCounter && rank >= path.counter.counterRank() {
			path.counter = token
		}
	}

	for _, token := range tokens {
		switch {
		case token == path.counter:
		case token.isID:
			path.ids = append(path.ids, token)
		case token.kind == runName && !amountWords.has(token.key):
		case token.kind == number && isJobNumber(token.value):
		default:
			path.others = append(path.others, token)
		}
	}
	return path
}

// These rank the tokens that may count the runs. A path's counter is the last of the highest rank.
const (
	noCounter = iota
	// A possibleCounter is one if its numbers count, as in "a_1" and "r1".
	possibleCounter
	// A likelyCounter has a word that may also give an amount, as "iter" and "s" do.
	likelyCounter
	sureCounter
)

func (t *token) counterRank() int {
	switch {
	case t == nil, t.value == "":
		return noCounter
	case t.kind == runName && repeatWords.has(t.key):
		if amountWords.has(t.key) {
			return likelyCounter
		}
		return sureCounter
	case t.kind == setting && seedKeys.has(t.key) && len(t.value) > 1:
		return likelyCounter
	case len(t.value) > maxCounterDigits && t.value[0] != '0':
		return noCounter
	case t.kind == number, t.kind == setting && (t.key == "r" || outputWords.has(t.key)):
		return possibleCounter
	}
	return noCounter
}

// signature is equal for the paths that differ only in what surely names a run, and in their counters.
func (p countedPath) signature() string {
	var text strings.Builder
	for _, token := range p.others {
		text.WriteString(token.text)
		text.WriteByte('/')
	}

	// A number that is too large to count these runs tells the paths apart like any other.
	if p.counter.counterRank() == possibleCounter && !mayCount(p.counter.value) {
		text.WriteString(p.counter.value)
	}
	return text.String()
}

// maxPossibleCounter is the highest that a bare number is expected to count.
const maxPossibleCounter = 30

func mayCount(text string) bool {
	x, ok := numberOf(text)
	return ok && x <= maxPossibleCounter
}

// areCounted reports whether paths with one signature have counters that tell them apart.
func areCounted(alike []countedPath) bool {
	withCounter := lists.Filter(alike, func(p countedPath) bool { return p.counter != nil })
	values := lists.Distinct(lists.Map(withCounter, func(p countedPath) string { return p.counter.value }))
	if len(values) < 2 {
		return false
	}

	hasWord := func(p countedPath) bool { return p.counter.counterRank() > possibleCounter }
	return slices.ContainsFunc(withCounter, hasWord) || newSeries(values).isCounter()
}

// doubtSharedIDs marks the ids that name more than one run. They may be those of two commits.
func doubtSharedIDs(alike []countedPath) {
	var ids []*token
	for _, path := range alike {
		ids = append(ids, lists.Distinct(path.ids)...)
	}
	for _, same := range lists.Partition(ids, func(id *token) string { return id.text }) {
		for _, id := range same {
			id.doubtful = id.doubtful || len(same) > 1
		}
	}
}

// repetitionOf returns the strongest repetition among the tokens.
func repetitionOf(tokens []*token) repetition {
	strongest := single
	for _, token := range tokens {
		strongest = max(strongest, token.repetition)
	}
	return strongest
}
