package diff

import (
	"regexp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/words"
)

// news returns the differences that are worth telling, which are those that do not follow from the compared key.
func (c *caseComparison) news(all differences) differences {
	if c.sideKey == "" || len(c.base.Stats) == 0 || len(c.other.Stats) == 0 {
		return all
	}

	both := newKeyGuide(c.base.Stats[0], c.other.Stats[0])
	return lists.Filter(all, func(d difference) bool { return !c.followsSides(d, both) })
}

// followsSides reports whether a difference says only what the compared key says.
func (c *caseComparison) followsSides(d difference, p keyGuide) bool {
	kind := p.kindOf(d.key)
	compared := p.kindOf(c.sideKey)

	// Versions 1 and 2 may have run at a concurrency of 1 and 2 by chance.
	if kind != subjectKey && kind != compared {
		return false
	}

	isPeakOfLoad := kind == loadKey && slices.Contains(words.Split(d.key), "peak")
	return isPeakOfLoad || d.restates(difference{base: c.base.Name, other: c.other.Name})
}

// restates reports whether the base's value becomes the other's if the name of one side is put for that of the other.
func (d difference) restates(sides difference) bool {
	baseName := tokensOf(sides.base.String())
	otherName := tokensOf(sides.other.String())
	if len(baseName) == 0 || len(otherName) == 0 {
		return false
	}

	base := tokensOf(d.base.String())
	other := tokensOf(d.other.String())
	for len(base) > 0 && len(other) > 0 {
		switch {
		case startsWith(base, baseName) && startsWith(other, otherName):
			base = base[len(baseName):]
			other = other[len(otherName):]
		case base[0] == other[0]:
			base = base[1:]
			other = other[1:]
		default:
			return false
		}
	}
	return len(base) == 0 && len(other) == 0
}

// token matches a whole number or version, a whole word, or any other character, so that 8 is not found in 80 or 0.8.
var token = regexp.MustCompile(`(?s)\d+(?:\.\d+)*|\pL+|.`)

func tokensOf(text string) []string { return token.FindAllString(text, -1) }

func startsWith(tokens, prefix []string) bool {
	return len(tokens) >= len(prefix) && slices.Equal(tokens[:len(prefix)], prefix)
}
