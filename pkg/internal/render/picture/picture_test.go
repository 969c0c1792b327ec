package picture

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
)

func TestLengthsAreReadWithTheirUnits(t *testing.T) {
	tests := map[string]Length{
		"1600px": {pixels: 1600},
		"100px":  {pixels: 100},
		"11in":   {inches: 11},
		"5.08cm": {inches: 2},
		"100":    {inches: 100},
		"101":    {pixels: 101},
	}
	for text, want := range tests {
		var got Length
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%s gave %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestBadLengthsAreRefused(t *testing.T) {
	for _, text := range []string{"", "px", "0", "99px", "20001px", "0.5in", "101in", "2cm", "-5in", "5mm", "5pt"} {
		earlier := Length{inches: 3}
		if err := earlier.Set(text); err == nil {
			t.Errorf("%q gave %+v", text, earlier)
		}
	}
}

func TestThePixelsOfAPNGFollowItsDPI(t *testing.T) {
	options := Options{Format: PNG, Width: Length{pixels: 300}, Height: Length{inches: 2}, DPI: 50}
	encoded, err := options.Encode(&chart.Figure{})
	if err != nil {
		t.Fatal(err)
	}

	size, err := png.DecodeConfig(bytes.NewReader(encoded))
	if err != nil || size.Width != 300 || size.Height != 100 {
		t.Errorf("got %d by %d, %v; want 300 by 100", size.Width, size.Height, err)
	}
}

func TestThePixelsOfAnSVGAreThoseOfCSS(t *testing.T) {
	// 960 pixels are 10 inches, whatever the DPI, and an inch is 72 points.
	options := Options{Format: SVG, Width: Length{pixels: 960}, Height: Length{inches: 2}, DPI: 50}
	encoded, err := options.Encode(&chart.Figure{})
	if err != nil || !bytes.Contains(encoded, []byte(`width="720pt" height="144pt"`)) {
		t.Errorf("got %s, %v", encoded, err)
	}
}

func TestEachPanelGetsAFileWithASafeName(t *testing.T) {
	figure := &chart.Figure{
		Title:  "Shared title",
		Panels: []*chart.Panel{{Title: "TTFT_mean / (ms)"}, {Title: "模型"}, {Title: strings.Repeat("a", 99)}},
	}
	dir := filepath.Join(t.TempDir(), "new", "folder")
	if err := (Options{Format: SVG}).WritePanels(figure, dir); err != nil {
		t.Fatal(err)
	}

	files, err := os.ReadDir(dir)
	got := lists.Map(files, os.DirEntry.Name)
	want := []string{"01-ttft_mean-ms.svg", "02-panel.svg", "03-" + strings.Repeat("a", 60) + ".svg"}
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}

	second := fixture.Read(t, filepath.Join(dir, want[1]))
	hasOwnText := strings.Contains(second, "Shared title") && strings.Contains(second, "模型")
	if !hasOwnText || strings.Contains(second, "TTFT") {
		t.Errorf("the second file does not hold the title and the second panel alone:\n%s", second)
	}
}

func TestAPanelThatCannotBeWrittenIsNamed(t *testing.T) {
	dir := t.TempDir()
	blocked := filepath.Join(dir, "01-a.svg")
	fixture.Write(t, filepath.Join(blocked, "file"), "")

	err := Options{Format: SVG}.WritePanels(&chart.Figure{Panels: []*chart.Panel{{Title: "a"}}}, dir)
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+blocked+": ") {
		t.Errorf("got %v", err)
	}
}
