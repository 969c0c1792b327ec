package html

import (
	"crypto/sha256"
	"encoding/base64"
	stdhtml "html"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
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
	if err := Write(&out, "", report.New(set, report.Options{}), plot.Arrange(set, "")); err != nil {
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

func TestTheStatsOfGroupsAndRunsAreDrawnOnce(t *testing.T) {
	drawn := plot.Arrange(setOf(t, sampleStats...), "")
	parts, err := newParts([]*report.Section{{Topic: "groups"}, {Topic: "runs"}}, drawn)
	if err != nil {
		t.Fatal(err)
	}

	if len(parts[0].Figures) != 1 || !parts[0].ShowsStats || parts[1].Figures != nil || parts[1].ShowsStats {
		t.Errorf("got %+v", parts)
	}
}

func TestCellsHaveClassesAndStayText(t *testing.T) {
	table := new(document.Table).Text("<a>").Numbers("CV")
	table.Add(document.Cell{Text: "&", Tone: `"><b>`}, document.Cell{Text: "9%", Tone: record.Poor, Strong: true})

	const want = `<div class="scroll" tabindex="0"><table>` +
		`<thead><tr><th>&lt;a&gt;</th><th class="n">CV</th></tr></thead>` +
		`<tbody><tr><td class="none" data-column="&lt;a&gt;">&amp;</td>` +
		`<td class="n poor strong" data-column="CV">9%</td></tr>` + "\n</tbody></table></div>"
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

func TestAPageWithoutStatsHasNoScript(t *testing.T) {
	page := pageOf(t, setOf(t, `{"kind":"problem","source":"x","message":"empty"}`))
	if strings.Contains(page, "<script") || !strings.Contains(page, "<h1>") {
		t.Errorf("got %s", page)
	}
}

func TestEveryFileOfTheScriptIsJoined(t *testing.T) {
	entries, err := scriptFolder.ReadDir("script")
	if err != nil {
		t.Fatal(err)
	}

	names := lists.Map(entries, fs.DirEntry.Name)
	if joined := slices.Sorted(slices.Values(scriptFiles)); !slices.Equal(joined, names) {
		t.Errorf("the script joins %q, but its folder holds %q", joined, names)
	}
}

func TestTheOverviewNamesTheDetailsThatOpenWithStressedWords(t *testing.T) {
	var details document.Document
	details.Heading(2, "calm")
	details.Paragraph(document.Say("All is well."))
	details.Heading(2, "rough")
	details.Paragraph(document.Bold("It broke").Then(" at last."))
	details.Heading(2, "empty")

	got := part{Details: newBlocks("id", details)}.Warnings()
	want := []link{{ID: "id-2", Text: "rough", Warning: "It broke"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
