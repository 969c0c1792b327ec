package sacct

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// terminalWidths measures characters the same in every locale.
var terminalWidths = &runewidth.Condition{StrictEmojiNeutral: true}

// measures are the ways in which a row may have been padded. sacct counts bytes. A log that
// came in Latin-1 has a place for each character, and one that was aligned by eye goes by their widths.
var measures = []func(rune) int{
	utf8.RuneLen,
	func(rune) int { return 1 },
	terminalWidths.RuneWidth,
}

// cutAtSpans takes a row's cells from under the ruler, by the measure under which they fit it best.
func cutAtSpans(text string, spans [][]int) []string {
	candidates := measures
	if isASCII := utf8.RuneCountInString(text) == len(text); isASCII {
		candidates = measures[:1]
	}

	var best []string
	leastMisfit := 0
	for _, measure := range candidates {
		places, offsets := layOut(text, measure)
		bounds, misfit := boundsOf(places, spans)
		if best != nil && misfit >= leastMisfit {
			continue
		}

		leastMisfit = misfit
		best = make([]string, len(spans))
		for i, bound := range bounds {
			best[i] = text[offsets[bound[0]]:offsets[bound[1]]]
		}
	}
	return best
}

// layOut returns the text with one byte for each place that it takes, and where each place and the end lie in the text.
func layOut(text string, measure func(rune) int) (places string, offsets []int) {
	laidOut := make([]byte, 0, len(text))
	offsets = make([]int, 0, len(text)+1)
	for offset, r := range text {
		for range measure(r) {
			laidOut = append(laidOut, byte(min(r, utf8.RuneSelf)))
			offsets = append(offsets, offset)
		}
	}
	return string(laidOut), append(offsets, len(text))
}

// boundsOf returns where each cell starts and ends. A number that is too long for its
// column pushes the rest of the row to the right. misfit counts the places by which
// it does, and by which the row's end misses the ruler's.
func boundsOf(places string, spans [][]int) (bounds [][2]int, misfit int) {
	bounds = make([][2]int, len(spans))
	shift := 0
	for i, span := range spans {
		start := min(span[0]+shift, len(places))
		end := min(span[1]+shift, len(places))
		for end < len(places) && places[end] != ' ' {
			end++
			shift++
		}
		bounds[i] = [2]int{start, end}
	}

	gap := spans[len(spans)-1][1] + shift - len(strings.TrimRight(places, " "))
	return bounds, shift + max(gap, -gap)
}
