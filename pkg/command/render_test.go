package command

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"image/png"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"

	"bx/pkg/internal/base/fixture"
)

var awkwardNames = []string{"</script><b>x", "a|b", "=1+1", `say "hi"`, "two\nlines", "模型", "*a* _b_ `c` [d](e) \\", "&amp; <!--", "# 1. $x$ ~~y~~", "\x01\x1b[31m"}

func awkwardStats(t testing.TB) string {
	var input strings.Builder
	for _, name := range awkwardNames {
		quoted, _ := json.Marshal(name)
		for i := range 3 {
			fmt.Fprintf(&input, `{"kind":"run","source":%s,"config":{"name":%[1]s},"metrics":{"time":%d,"m|<i>":2}}`+"\n", quoted, 10+i*i)
		}
		fmt.Fprintf(&input, `{"kind":"problem","source":%s,"message":%[1]s}`+"\n", quoted)
	}
	return pipe(t, input.String(), "bx-cv")
}

var tag = regexp.MustCompile(`</?(\w+)[^>]*>`)

func TestNamesStayText(t *testing.T) {
	stats := awkwardStats(t)
	shown := strings.NewReplacer("\n", " ", "\x01", "\ufffd", "\x1b", "\ufffd").Replace
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe())).Convert([]byte(pipe(t, stats, "bx-render", "md")), &page); err != nil {
		t.Fatal(err)
	}
	for _, found := range tag.FindAllStringSubmatch(page.String(), -1) {
		if !strings.Contains(" h1 h2 h3 p ul li strong code table thead tbody tr th td ", " "+found[1]+" ") {
			t.Errorf("the Markdown makes %s", found[0])
		}
	}
	rows, err := csv.NewReader(strings.NewReader(pipe(t, stats, "bx-render", "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var drawn strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(pipe(t, stats, "bx-render", "svg", "--plot", "heatmap"))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			drawn.Write(text)
		}
	}
	dashboard := pipe(t, stats, "bx-render", "html", "--title", awkwardNames[0])
	if strings.Count(dashboard, "</script") != 2 || strings.Contains(dashboard, "<b>") || strings.Contains(dashboard, "<!--") {
		t.Error("a name became markup in the HTML")
	}
	for _, name := range awkwardNames {
		if !strings.Contains(html.UnescapeString(page.String()), "<td>"+shown(name)+"</td>") {
			t.Errorf("%q is no cell of the Markdown", name)
		}
		if !strings.Contains(drawn.String(), shown(name)) {
			t.Errorf("%q is not in the SVG", name)
		}
		if want := strings.Replace(name, "=1", "'=1", 1); !strings.Contains(fmt.Sprintf("%q", rows), fmt.Sprintf(" %q ", want)) {
			t.Errorf("%q is no cell of the CSV", want)
		}
	}
}

// TestNoRecordsBreakARenderer sends extreme values through every filter and on to every output.
func TestNoRecordsBreakARenderer(t *testing.T) {
	t.Parallel()
	extremes := []string{"0", "1", "-1", "0.5", "1e300", "-1e300", "1e-300", "1e17", "1.7e308", "-1.7e308", "5e-324", "null"}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		var pool []string
		for range 1 + random.IntN(4) {
			pool = append(pool, extremes[random.IntN(len(extremes))])
		}
		value := func() string { return pool[random.IntN(len(pool))] }
		var input strings.Builder
		for range 1 + random.IntN(14) {
			step := [...]string{"", `"step":{"verdict":"Completed"},`, `"status":"failed","step":{"verdict":"Unstable"},`}[random.IntN(3)*int(seed%2)]
			fmt.Fprintf(&input, `{"kind":"run",%s"config":{"case":"%c","load":%s},"axis":"load","metrics":{"throughput":%s,"t":%s},"units":{"t":"%s"}}`+"\n",
				step, 'a'+random.IntN(2), [...]string{value(), fmt.Sprint(random.IntN(5))}[random.IntN(2)], value(), value(), [...]string{"ms", "s", "%"}[random.IntN(3)])
		}
		for _, filter := range [][]string{nil, {"bx-group"}, {"bx-cv"}, {"bx-diff", "--by", "case", "--gate"}, {"bx-fit"}, {"bx-fit", "-x", "t"}, {"bx-fit", "--model", "usl"}} {
			records := input.String()
			if filter != nil {
				records, _, _ = call(records, filter...)
			}
			renderEveryWay(t, records, len(filter) == 1 && filter[0] == "bx-cv", seed%10 == 0)
		}
	}
	for _, kind := range []string{"run", "group", "stat", "diff", "fit", "workload"} {
		renderEveryWay(t, `{"kind":"`+kind+`"}`, true, true)
	}
	renderEveryWay(t, `{"kind":"stat","cv":9,"grade":"Poor","values":[null],"runs":[{},{}],"runs_needed":{},"cv_ci":[null,null],"flags":[{"type":"outlier"},{"type":"errors"}]}
		{"kind":"fit","model":"usl","coefficients":[null],"peak":{},"points":[{}],"curve":{"x":[1,2],"y":[null],"low":[3]}}{"kind":"diff","verdict":"?","change":1}`, true, true)
}

func renderEveryWay(t *testing.T, records string, everyPlot, raster bool) {
	t.Helper()
	if records == "" {
		return
	}
	ways := [][]string{{"md"}, {"csv"}, {"json"}, {"html"}, {"svg"}, {"svg", "--width", "1in", "--height", "1in"}}
	for _, kind := range []string{"trend", "bars", "cv", "heatmap"} {
		if everyPlot {
			ways = append(ways, []string{"svg", "--plot", kind})
		}
	}
	if raster {
		ways = append(ways, []string{"png", "--dpi", "30"})
	}
	for _, way := range ways {
		out, messages, code := call(records, append([]string{"bx-render"}, way...)...)
		if code != 0 && !strings.Contains(messages, " needs ") || way[0] == "svg" && (strings.Contains(out, "NaN,") || strings.Contains(out, `"NaN"`) || strings.Contains(out, "Inf,")) {
			t.Fatalf("%v: exit %d: %s\n%s", way, code, messages, records)
		}
	}
}

func demoStats(t testing.TB) string {
	return pipe(t, "", "bx-scan", fixture.Root("testdata", "demo"), "|", "bx-cv")
}

func TestPictureSizeAndRepeatability(t *testing.T) {
	stats := demoStats(t)
	picture := pipe(t, stats, "bx-render", "png", "--width", "800", "--height", "5in", "--dpi", "100")
	size, err := png.DecodeConfig(strings.NewReader(picture))
	if err != nil || size.Width != 800 || size.Height != 500 {
		t.Errorf("got %d by %d, %v", size.Width, size.Height, err)
	}
	if pipe(t, stats, "bx-render", "png", "--width", "800", "--height", "5in", "--dpi", "100") != picture {
		t.Error("the same records gave another picture")
	}
}

func BenchmarkPNG(b *testing.B) {
	stats := demoStats(b)
	for b.Loop() {
		pipe(b, stats, "bx-render", "png")
	}
}
