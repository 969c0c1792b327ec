package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func drawFigure(f *Figure, width, height float64) *recording {
	r, c := newRecording(width, height)
	f.draw(c)
	return r
}

// checkAbove checks that all the texts are drawn, each one above the next.
func checkAbove(t *testing.T, r *recording, texts ...string) {
	t.Helper()
	for i, lower := range texts[1:] {
		upper := texts[i]
		if !r.wrote(upper) || !r.wrote(lower) || r.texts[upper].Y <= r.texts[lower].Y {
			t.Errorf("%q is not above %q in %v", upper, lower, r.texts)
		}
	}
}

func TestThePartsOfAFigureStandInOrder(t *testing.T) {
	r := drawFigure(&Figure{
		Title:    "title",
		Subtitle: "subtitle",
		Legend:   []Key{Series(0, "key"), Series(1, "a key too long to share a line with the ramp")},
		Ramp:     &Ramp{Label: "ramp", Low: 1, High: 64, Log: true},
		Notes:    []string{"note"},
		Panels: []*Panel{{
			Title:    "panel",
			Subtitle: "remark",
			X:        Axis{Label: "load", Log: true},
			Y:        Axis{Label: "time"},
			Marks:    []Mark{Dots{Points: []Point{xy(1, 1), xy(100, 2)}}},
		}},
	}, 400, 400)

	checkAbove(t, r, "title", "subtitle", "key", "64  (log scale)", "panel", "remark", "load (log scale)", "note")
}

func TestPanelsFillRowsUnlessToldOtherwise(t *testing.T) {
	figure := &Figure{Panels: []*Panel{{Title: "a"}, {Title: "b"}, {Title: "c"}, {Title: "d"}}}
	checkAbove(t, drawFigure(figure, 600, 400), "b", "c")

	figure.DownFirst = true
	checkAbove(t, drawFigure(figure, 600, 400), "c", "b")
}

func TestRowsRunDownwardsAndTheirLabelsPointAwayFromZero(t *testing.T) {
	r := drawFigure(&Figure{Panels: []*Panel{{
		X: Axis{Zero: true},
		Y: Axis{Categories: []string{"first", "second"}},
		Marks: []Mark{
			Label{At: xy(0.001, 0), Text: "gain", Beyond: true},
			Label{At: xy(-0.001, 0), Text: "loss", Beyond: true},
			Whisker{From: xy(-5, 1), To: xy(5, 1)},
		},
	}}}, 400, 200)

	checkAbove(t, r, "first", "second")
	zero := r.texts["0"].X
	if !r.wrote("loss") || r.texts["loss"].X >= zero || r.texts["gain"].X <= zero {
		t.Errorf("wrote %v", r.texts)
	}
}

func TestCrowdedCategoriesAreNamedEveryFew(t *testing.T) {
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprint("n", i))
	}

	for _, panel := range []*Panel{{X: Axis{Categories: names}}, {Y: Axis{Categories: names}}} {
		r := drawFigure(&Figure{Panels: []*Panel{panel}}, 300, 300)
		if !r.wrote("n0") || r.wrote("n1") {
			t.Errorf("wrote %v", r.texts)
		}
	}
}

func TestAnOpenSizeFollowsThePanels(t *testing.T) {
	// Four panels make two rows of two, inside a margin of 6 points.
	figure := &Figure{Panels: slices.Repeat([]*Panel{{}}, 4), PanelWidth: 3, PanelHeight: 2}
	width, height := figure.sizeInPoints(Size{}, typesetter{})
	if fmt.Sprintf("%.2f by %.2f", width, height) != "444.00 by 300.00" {
		t.Errorf("got %v by %v, want 444 by 300", width, height)
	}
}

func TestAnSVGIsWellFormedAndKeepsNamesAsText(t *testing.T) {
	svg, err := (&Figure{Panels: []*Panel{{Title: "</svg> & \x01"}}}).SVG(Size{})
	if err != nil {
		t.Fatal(err)
	}

	var parsed struct {
		Title string   `xml:"title"`
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &parsed); err != nil {
		t.Fatal(err)
	}

	const want = "</svg> & \ufffd"
	if parsed.Title != want || !slices.Contains(parsed.Texts, want) {
		t.Errorf("got %q", parsed)
	}
	if !bytes.HasPrefix(svg, []byte("<svg ")) || bytes.Count(svg, []byte("font-family")) != 1 {
		t.Errorf("the SVG is not a bare element that names its font once:\n%s", svg)
	}
}

func TestAPNGShowsItsMarksOnWhite(t *testing.T) {
	bar := Rect{From: xy(0, 0), To: xy(1, 1), Fill: Blue}
	encoded, err := (&Figure{Panels: []*Panel{{Marks: []Mark{bar}}}}).PNG(Size{Width: 4, Height: 3, DPI: 50})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}

	corner := color.NRGBAModel.Convert(picture.At(199, 0))
	middle := color.NRGBAModel.Convert(picture.At(100, 75))
	if corner != white || middle != Blue {
		t.Errorf("the corner is %v, and the middle %v", corner, middle)
	}
}

func TestAHugePNGIsRefused(t *testing.T) {
	_, err := (&Figure{}).PNG(Size{Width: 100, Height: 100, DPI: 1200})
	if err == nil || !strings.Contains(err.Error(), "120000 by 120000 pixels") {
		t.Errorf("got %v", err)
	}
}
