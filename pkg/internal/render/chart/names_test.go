package chart

import (
	"strings"
	"testing"
)

func TestShortenedNamesKeepWhatTellsThemApart(t *testing.T) {
	const room = 120

	var setter typesetter
	words := []string{"fp8", "int4"}
	var names []string
	for _, word := range words {
		names = append(names, "a-long-start-that-both-share-"+word+"-and-a-long-end-that-both-share")
	}

	for i, fitted := range setter.fitApart(names, tickStyle, room) {
		if !strings.Contains(fitted, words[i]) || setter.textWidth(fitted, tickStyle) > room {
			t.Errorf("%q should hold %s, and fit", fitted, words[i])
		}
	}
}

func TestATableNamesTheRowsOnceForAllPanels(t *testing.T) {
	panel := &Panel{Y: Axis{Categories: []string{"size=small"}}, Marks: []Mark{Dots{Points: []Point{{X: 1}}}}}
	figure := Figure{Panels: []*Panel{panel, panel}, Rows: RowTable{{Heading: "size", Cells: []string{"small"}}}}

	svg, err := figure.SVG(Size{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{">size<": 1, ">small<": 1, ">size=small<": 0} {
		if got := strings.Count(string(svg), text); got != want {
			t.Errorf("%s occurs %d times, want %d", text, got, want)
		}
	}
}
