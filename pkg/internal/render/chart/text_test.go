package chart

import (
	"slices"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
)

// In the font, a digit is 1139 of 2048 units wide, which at 10 points is 5.56, and an ellipsis is 10.
var tenPoints = style{size: 10}

func TestTextIsAsWideAsItsGlyphs(t *testing.T) {
	fixture.Near(t, "four digits", typesetter{}.textWidth("2468", tenPoints), 4*10*1139.0/2048, 1e-9)
	fixture.Near(t, "two characters that the font lacks", typesetter{}.textWidth("模型", tenPoints), 20, 1e-9)
}

func TestFitCutsOutTheMiddle(t *testing.T) {
	for room, want := range map[float64]string{50: "23456789", 33: "23…89", 0: "…"} {
		if got := (typesetter{}).fit("23456789", tenPoints, room); got != want {
			t.Errorf("in %v points: got %q, want %q", room, got, want)
		}
	}
}

func TestWrapBreaksAfterSeparators(t *testing.T) {
	// Each line has room for five digits.
	tests := map[string][]string{
		"22 33":               {"22 33"},
		"22 33 44_5555":       {"22 33", "44_", "5555"},
		"2222 3333 4444 5555": {"2222", "3333", "44…5"},
		"23456789":            {"23…9"},
	}
	for text, want := range tests {
		if got := (typesetter{}).wrap(text, " _", tenPoints, 29, 3); !slices.Equal(got, want) {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestAPNGSpellsACharacterThatNoFontHas(t *testing.T) {
	// Unicode will never assign this code.
	pieces := typesetter{raster: true}.pieces("a\uFDD0µb", tenPoints)

	got := lists.Map(pieces, func(p piece) string { return p.text })
	if want := []string{"a", `\uFDD0`, "µb"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
