package names

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// defaultSweepKey is the key of swept numbers that no one word stands before.
const defaultSweepKey = "n"

// A slot is one bare number in a name.
type slot struct {
	name *name
	// index is that of the token, and ordinal counts the bare numbers before it.
	index   int
	ordinal int
}

func (s slot) token() *token { return &s.name.tokens[s.index] }

// A shape is equal for the slots at one place in names that differ in their numbers alone.
type shape struct {
	pattern string
	ordinal int
	depth   int
	isFile  bool
}

func (s slot) shape() shape {
	var pattern strings.Builder
	for _, t := range s.name.tokens {
		if t.kind == word {
			pattern.WriteString(strings.ToLower(t.text) + " ")
		}
	}
	return shape{pattern: pattern.String(), ordinal: s.ordinal, depth: s.name.depth, isFile: s.name.isFile}
}

// wordBefore returns the word that leads the number: in its name, or as the folder in "threads/8".
func (s slot) wordBefore() string {
	tokens := s.name.tokens[:s.index]
	if len(s.name.tokens) == 1 && s.name.parent != nil && len(s.name.parent.tokens) == 1 {
		if folder := s.name.parent.tokens[0]; isSettingWord(folder.text) && len(folder.text) > 2 {
			tokens = s.name.parent.tokens
		}
	}
	if len(tokens) == 0 {
		return ""
	}

	last := tokens[len(tokens)-1]
	if last.kind != word && last.kind != letter {
		return ""
	}
	return strings.ToLower(last.text)
}

func slotsOf(names []*name) []slot {
	var slots []slot
	for _, n := range names {
		ordinal := 0
		for index, t := range n.tokens {
			if t.kind == number {
				slots = append(slots, slot{name: n, index: index, ordinal: ordinal})
				ordinal++
			}
		}
	}
	return slots
}

func tokensOf(slots []slot) []*token { return lists.Map(slots, slot.token) }

func seriesOf(slots []slot) series { return seriesOfTokens(tokensOf(slots)) }

// A sweep is a key, and the values that it was seen to take.
type sweep struct {
	key    string
	values []int64
}

func (s sweep) covers(other series) bool {
	known := series{values: s.values}
	return !slices.ContainsFunc(other.values, func(x int64) bool { return !known.has(x) })
}

// findSweeps makes settings of the bare numbers that are swept.
func (t *tree) findSweeps() {
	// A folder may hold only a part of the sweep that another holds whole.
	sweeps := map[shape]sweep{}
	var undecided [][]slot

	for _, siblings := range t.siblings {
		for _, column := range lists.Partition(slotsOf(siblings), func(s slot) int { return s.ordinal }) {
			// Where runs of several setups are numbered in turn, each setup alone has a step.
			if seriesOf(column).isCounter() && !isKeyedByFolder(column) {
				undecided = append(undecided, lists.Partition(column, slot.shape)...)
				continue
			}
			undecided = append(undecided, findSweepsIn(column, sweeps)...)
		}
	}

	undecided = findCountedSettings(undecided, sweeps)
	for _, slots := range undecided {
		numbers := seriesOf(slots)
		if known, found := sweeps[slots[0].shape()]; found && known.covers(numbers) {
			setKey(slots, known.key)
			continue
		}

		isDoubtful := numbers.isPair() || mayBeRepeatedSetting(slots)
		for _, s := range slots {
			s.token().doubtful = isDoubtful || s.isInnerDecimal()
		}
	}
	t.takeWantedSweeps(undecided)
}

// sweepKey returns the word that stands before all the numbers, unless it is a model's name.
func sweepKey(slots []slot) string {
	words := lists.Distinct(lists.Map(slots, slot.wordBefore))
	if len(words) > 1 || words[0] == "" || models.has(words[0]) {
		return defaultSweepKey
	}
	return words[0]
}

// isInnerDecimal reports whether the number stands as a version does in "lib-1.3-results".
func (s slot) isInnerDecimal() bool {
	tokens := s.name.tokens
	wordFollows := s.index+1 < len(tokens) && tokens[s.index+1].kind == word
	return wordFollows && s.wordBefore() != "" && strings.Contains(s.token().value, ".")
}

// isKeyedByFolder reports whether the numbers are names in a folder such as "threads".
// Numbers that follow one another are not, as "load/1" and "load/2" may be two runs of a load test.
func isKeyedByFolder(slots []slot) bool {
	lacksKey := func(s slot) bool { return len(s.name.tokens) > 1 || s.wordBefore() == "" }
	return !slices.ContainsFunc(slots, lacksKey) && !seriesOf(slots).isDense()
}

// findSweepsIn looks at the numbers at one place in the names of one folder.
// It records the sweeps among them, and returns the others by shape.
func findSweepsIn(column []slot, sweeps map[shape]sweep) (undecided [][]slot) {
	shapes := lists.Partition(column, slot.shape)
	var swept []slot
	for _, slots := range shapes {
		if seriesOf(slots).isSweep() || isKeyedByFolder(slots) {
			swept = append(swept, slots...)
		}
	}
	if len(swept) == 0 {
		return shapes
	}

	found := sweep{values: seriesOf(swept).values}
	var members []slot
	for _, slots := range shapes {
		if found.covers(seriesOf(slots)) {
			members = append(members, slots...)
		} else {
			undecided = append(undecided, slots)
		}
	}

	found.key = sweepKey(members)
	for _, s := range members {
		sweeps[s.shape()] = found
	}
	setKey(members, found.key)
	return undecided
}

func setKey(slots []slot, key string) {
	for _, s := range slots {
		s.token().makeSetting(key)
	}
}
