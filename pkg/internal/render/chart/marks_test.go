package chart

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// A recording is a target that notes what is drawn on it, in places from the bottom left.
type recording struct {
	recorder.Canvas
	strokes, fills [][]Point
	texts          map[string]Point
}

func cornersOf(path vg.Path) []Point {
	var corners []Point
	for _, part := range path {
		if part.Type == vg.MoveComp || part.Type == vg.LineComp {
			corners = append(corners, Point{X: math.Round(float64(part.Pos.X)), Y: math.Round(float64(part.Pos.Y))})
		}
	}
	return corners
}

func (r *recording) Stroke(path vg.Path) { r.strokes = append(r.strokes, cornersOf(path)) }
func (r *recording) Fill(path vg.Path)   { r.fills = append(r.fills, cornersOf(path)) }

func (r *recording) FillString(_ font.Face, at vg.Point, text string) {
	r.texts[text] = Point{X: float64(at.X), Y: float64(at.Y)}
}

func (r *recording) wrote(text string) bool {
	_, ok := r.texts[text]
	return ok
}

func newRecording(width, height float64) (*recording, *canvas) {
	r := &recording{texts: map[string]Point{}}
	return r, &canvas{target: r, width: width, height: height}
}

// drawMarks draws on axes from 0 to 100 that are 100 points long, so that each value is its own place.
func drawMarks(marks ...Mark) *recording {
	r, c := newRecording(100, 100)
	unit := scale{low: 0, high: 100}
	f := &frame{canvas: c, area: box{right: 100, bottom: 100}, x: unit, y: unit}

	(&Panel{Marks: marks}).drawMarks(f)
	return r
}

func xy(x, y float64) Point { return Point{X: x, Y: y} }

func checkPaths(t *testing.T, got [][]Point, want ...[]Point) {
	t.Helper()
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("drew %v, want %v", got, want)
	}
}

func TestALineSkipsWhatIsNotFinite(t *testing.T) {
	r := drawMarks(Line{Points: []Point{xy(10, 20), xy(20, math.NaN()), xy(math.Inf(1), 0), xy(30, 40)}})
	checkPaths(t, r.strokes, []Point{xy(10, 20), xy(30, 40)})
}

func TestAWhiskerThatIsCutOffHasNoCapThere(t *testing.T) {
	r := drawMarks(Whisker{From: xy(50, 20.5), To: xy(500, 20.5), Loose: true})
	checkPaths(t, r.strokes, []Point{xy(50, 21), xy(100, 21)}, []Point{xy(50, 23), xy(50, 18)})
}

func TestABandGoesOutAndBack(t *testing.T) {
	r := drawMarks(Band{Low: []Point{xy(0, 10), xy(50, 20)}, High: []Point{xy(0, 30), xy(50, 900)}, Color: Blue})
	checkPaths(t, r.fills, []Point{xy(0, 10), xy(50, 20), xy(50, 100), xy(0, 30)})
}

func TestMarkersHaveTheirShapes(t *testing.T) {
	centre := []Point{xy(50, 50)}

	diamond := drawMarks(Dots{Points: centre, Shape: Diamond, Radius: 10, Color: Blue})
	checkPaths(t, diamond.fills, []Point{xy(50, 63), xy(63, 50), xy(50, 37), xy(37, 50)})

	cross := drawMarks(Dots{Points: centre, Shape: Cross, Color: Blue})
	checkPaths(t, cross.strokes, []Point{xy(47, 53), xy(53, 47)}, []Point{xy(47, 47), xy(53, 53)})
}

func TestARectHoldsOnlyTextThatFits(t *testing.T) {
	r := drawMarks(
		Rect{From: xy(0, 0), To: xy(40, 20), Fill: Blue, Text: "fits"},
		Rect{From: xy(50, 0), To: xy(55, 20), Stroke: Ink, Text: "too wide"},
	)

	checkPaths(t, r.fills, []Point{xy(0, 20), xy(40, 20), xy(40, 0), xy(0, 0)})
	if len(r.strokes) != 1 || !r.wrote("fits") || r.wrote("too wide") {
		t.Errorf("drew %v, and wrote %v", r.strokes, r.texts)
	}
}

func TestRulesSpanThePanelAndTheirTextsDoNotCollide(t *testing.T) {
	r := drawMarks(
		Rule{At: 30, Text: "first"},
		Rule{At: 31, Text: "second"},
		Rule{At: 70, Vertical: true, Text: "peak"},
	)

	checkPaths(t, r.strokes,
		[]Point{xy(0, 30), xy(100, 30)},
		[]Point{xy(0, 31), xy(100, 31)},
		[]Point{xy(70, 0), xy(70, 100)},
	)
	if !r.wrote("first") || !r.wrote("second") || !r.wrote("peak") {
		t.Errorf("wrote %v", r.texts)
	}
	if r.texts["first"].Y-r.texts["second"].Y < ruleTextSize {
		t.Errorf("the second text should give way to below its rule: %v", r.texts)
	}
}

func TestALabelAvoidsEveryOtherMark(t *testing.T) {
	label := Label{At: xy(50, 50), Text: "x"}
	if place := drawMarks(label).texts["x"]; place.Y <= 50 {
		t.Errorf("alone, the label is at %v, and not above its point", place)
	}

	r := drawMarks(label, Line{Points: []Point{xy(0, 59), xy(100, 59)}})
	if !r.wrote("x") || r.texts["x"].Y >= 50 {
		t.Errorf("under a line, the label is at %v, and not below its point", r.texts)
	}

	if drawMarks(label, Rect{To: xy(100, 100)}).wrote("x") {
		t.Error("the label covers a bar")
	}
	if !drawMarks(label, Rect{To: xy(100, 100), Backdrop: true}).wrote("x") {
		t.Error("the label avoids a backdrop")
	}
}
