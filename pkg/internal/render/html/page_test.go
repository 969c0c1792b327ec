package html

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	stdhtml "html"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
	"bx/pkg/record"
)

// sampleStats are of two configurations, which share one file.
var sampleStats = []string{
	`{"kind":"stat","config":{"host":"h","name":"a"},"metric":"time","unit":"s","n":2,"mean":0.002,"cv":1,
		"grade":"Good","values":[1,3],"runs":[{"source":"x"},{"source":"y"}]}`,
	`{"kind":"stat","config":{"host":"h","name":"a"},"metric":"twice","n":2,"mean":4,"cv":90,"grade":"Poor",
		"ungraded":true}`,
	`{"kind":"stat","config":{"host":"h","name":"</script><b>"},"metric":"time","n":1,"grade":"N/A","reason":"one run",
		"values":[5],"runs":[{"source":"y"}],"flags":[{"type":"note","message":"odd"}]}`,
}

func setOf(t *testing.T, records ...string) *dataset.Set {
	t.Helper()
	set := &dataset.Set{}
	for _, text := range records {
		rec, err := record.Decode([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		set.Add(rec)
	}
	set.Tidy()
	return set
}

func pageOf(t *testing.T, set *dataset.Set) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, report.New(set, report.Options{}), set, plot.Arrange(set, "")); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// between returns the text from the first start to the next end.
func between(t *testing.T, text, start, end string) string {
	t.Helper()
	_, rest, started := strings.Cut(text, start)
	inner, _, ended := strings.Cut(rest, end)
	if !started || !ended {
		t.Fatalf("the page lacks %s…%s", start, end)
	}
	return inner
}

func TestThePolicyAllowsTheScriptAsItStandsInThePage(t *testing.T) {
	page := pageOf(t, setOf(t, sampleStats...))
	policy := stdhtml.UnescapeString(between(t, page, `"Content-Security-Policy" content="`, `"`))
	digest := sha256.Sum256([]byte(between(t, page, "<script>", "</script>")))

	allowed := "script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
	if !strings.HasPrefix(policy, "default-src 'none';") || !strings.HasSuffix(policy, allowed) {
		t.Errorf("the policy is %s, want %s", policy, allowed)
	}
}

func TestTheScriptGetsEachStatWithItsConfigAndFiles(t *testing.T) {
	page := pageOf(t, setOf(t, sampleStats...))
	var d dashboard
	if err := json.Unmarshal([]byte(between(t, page, `id="data">`, "</script>")), &d); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(d.Keys, []string{"host", "name"}) || !slices.Equal(d.Varying, []int{1}) || len(d.Sources) != 2 {
		t.Fatalf("the keys are %q, of which %v vary, and the files %q", d.Keys, d.Varying, d.Sources)
	}

	var got []string
	for _, r := range d.Rows {
		var files []string
		for _, index := range r.Sources {
			files = append(files, d.Sources[index])
		}
		name := d.Values[1][d.Configs[r.Config][1]]
		got = append(got, fmt.Sprint(name, " ", r.Metric, " ", r.Shown, " ", files, r.Notes))
	}

	slices.Sort(got)
	want := []string{
		"</script><b> time – [y] [No CV: one run note: odd]",
		"a time 2.00 ms [x y] []",
		"a twice 4.00 [] []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheHeadlineCountsNeedNoScript(t *testing.T) {
	page := pageOf(t, setOf(t, sampleStats...))

	// The average leaves out the stat that is ungraded, and the one without a CV.
	counts := map[string]string{"configs": "2", "results": "3", "average": "1.00%", "Good": "1", "Excellent": "0"}
	for name, want := range counts {
		if got := between(t, page, `<dd data-count="`+name+`">`, "<"); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAPageWithoutStatsHasNoScript(t *testing.T) {
	page := pageOf(t, setOf(t, `{"kind":"run","metrics":{"time":1}}`))
	if strings.Contains(page, "<script") || !strings.Contains(page, "<h1>") {
		t.Errorf("got %s", page)
	}
}

func TestTheStatsOfGroupsAndRunsAreDrawnOnce(t *testing.T) {
	drawn := plot.Arrange(setOf(t, sampleStats...), "")
	parts, err := newParts([]*report.Section{{Topic: groupsTopic}, {Topic: runsTopic}}, drawn)
	if err != nil {
		t.Fatal(err)
	}

	if parts[0].Figure == nil || parts[0].IsStats || parts[1].Figure != nil {
		t.Errorf("got %+v", parts)
	}
}

func TestCellsHaveClassesAndStayText(t *testing.T) {
	table := new(document.Table).Text("<a>").Numbers("CV")
	table.Add(document.Cell{Text: "&", Tone: `"><b>`}, document.Cell{Text: "9%", Tone: record.Poor, Strong: true})

	const want = `<div class="scroll" tabindex="0"><table>` +
		`<thead><tr><th>&lt;a&gt;</th><th class="n">CV</th></tr></thead>` +
		`<tbody><tr><td class="none">&amp;</td><td class="n poor strong">9%</td></tr>` + "\n</tbody></table></div>"
	if got := tableHTML(table); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestALegendShowsShapesAndTheEndsOfARamp(t *testing.T) {
	got := legendKeys(&chart.Figure{
		Legend: []chart.Key{{Name: "a", Shape: chart.Triangle, Color: chart.RGB(0x0102ff)}},
		Ramp:   &chart.Ramp{Label: "load", Low: 1, High: 8},
	})

	want := []legendKey{
		{Name: "a", Mark: "▲", Style: "color:#0102ff"},
		{Name: "load 1", Mark: "●", Style: "color:#440154"},
		{Name: "load 8", Mark: "●", Style: "color:#ddc41f"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConfigsKeepTheirValuesWhenTheseRepeatOutOfOrder(t *testing.T) {
	var points []*dataset.Point
	for _, threads := range []float64{8, 1, 8, 2} {
		point := &dataset.Point{}
		point.Config.Set("threads", record.Number(threads))
		points = append(points, point)
	}
	d := newDashboard(points, nil)

	wantValues := [][]string{{"1", "2", "8"}}
	wantConfigs := [][]int{{2}, {0}, {2}, {1}}
	if !reflect.DeepEqual(d.Values, wantValues) || !reflect.DeepEqual(d.Configs, wantConfigs) {
		t.Errorf("the values are %q, and the configurations %v", d.Values, d.Configs)
	}
}
