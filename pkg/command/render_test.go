package command

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"

	"bx/pkg/internal/base/fixture"
)

// awkwardNames would each be markup, a formula or a broken line in one of the formats.
var awkwardNames = []string{
	"</script><b>x",
	"a|b",
	"=1+1",
	`say "hi"`,
	"two\nlines",
	"模型",
	"*a* _b_ `c` [d](e) \\",
	"&amp; <!--",
	"# 1. $x$ ~~y~~",
	"\x01\x1b[31m",
}

// onOneLine gives an awkward name as reports and pictures show it.
var onOneLine = strings.NewReplacer("\n", " ", "\x01", "\ufffd", "\x1b", "\ufffd")

// awkwardStats returns stats and problems that have the awkward names as settings, files and messages.
func awkwardStats(t testing.TB) string {
	t.Helper()
	const (
		run     = `{"kind":"run","source":%s,"config":{"name":%[1]s},"metrics":{"time":%d,"m|<i>":2}}` + "\n"
		problem = `{"kind":"problem","source":%s,"message":%[1]s}` + "\n"
	)

	var input strings.Builder
	for _, name := range awkwardNames {
		quoted, err := json.Marshal(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, time := range []int{10, 11, 14} {
			fmt.Fprintf(&input, run, quoted, time)
		}
		fmt.Fprintf(&input, problem, quoted)
	}
	return pipe(t, input.String(), "bx-cv")
}

var htmlTag = regexp.MustCompile(`</?(\w+)[^>]*>`)

func TestNamesStayTextInMarkdown(t *testing.T) {
	markdown := pipe(t, awkwardStats(t), "bx-render", "md")

	// This parser lets raw HTML through, so that a name that became a tag is seen.
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe()))
	var page strings.Builder
	if err := parser.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}

	reportTags := strings.Fields("h1 h2 h3 p ul li strong code table thead tbody tr th td")
	for _, tag := range htmlTag.FindAllStringSubmatch(page.String(), -1) {
		if !slices.Contains(reportTags, tag[1]) {
			t.Errorf("the Markdown makes %s", tag[0])
		}
	}

	text := html.UnescapeString(page.String())
	for _, name := range awkwardNames {
		if !strings.Contains(text, "<td>"+onOneLine.Replace(name)+"</td>") {
			t.Errorf("%q is no cell of the Markdown", name)
		}
	}
}

func TestNamesStayTextInCSV(t *testing.T) {
	table := pipe(t, awkwardStats(t), "bx-render", "csv")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}

	cells := slices.Concat(rows...)
	for _, want := range awkwardNames {
		// An apostrophe keeps a spreadsheet from running a formula.
		if strings.HasPrefix(want, "=") {
			want = "'" + want
		}
		if !slices.Contains(cells, want) {
			t.Errorf("%q is no cell of the CSV", want)
		}
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	svg := pipe(t, awkwardStats(t), "bx-render", "svg", "--plot", "heatmap")

	var picture struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(svg), &picture); err != nil {
		t.Fatal(err)
	}

	drawn := strings.Join(picture.Texts, "\n")
	for _, name := range awkwardNames {
		if !strings.Contains(drawn, onOneLine.Replace(name)) {
			t.Errorf("%q is not in the SVG", name)
		}
	}
}

func TestNamesStayTextInHTML(t *testing.T) {
	page := pipe(t, awkwardStats(t), "bx-render", "html", "--title", awkwardNames[0])

	// The page has two script elements of its own: the data, and the code.
	for markup, want := range map[string]int{"</script": 2, "<b>": 0, "<!--": 0} {
		if got := strings.Count(page, markup); got != want {
			t.Errorf("the page has %s %d times, want %d", markup, got, want)
		}
	}
}

func demoStats(t testing.TB) string {
	t.Helper()
	return pipe(t, "", "bx-scan", fixture.Root("testdata", "demo"), "|", "bx-cv")
}

func TestPictureSizeAndRepeatability(t *testing.T) {
	stats := demoStats(t)
	args := strings.Fields("bx-render png --width 800 --height 5in --dpi 100")
	picture := pipe(t, stats, args...)

	size, err := png.DecodeConfig(strings.NewReader(picture))
	if err != nil || size.Width != 800 || size.Height != 500 {
		t.Errorf("got %d by %d, %v", size.Width, size.Height, err)
	}
	if pipe(t, stats, args...) != picture {
		t.Error("the same records gave another picture")
	}
}

func BenchmarkPNG(b *testing.B) {
	stats := demoStats(b)
	for b.Loop() {
		pipe(b, stats, "bx-render", "png")
	}
}
