package bxrender

import (
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

const (
	twoRuns = `{"kind":"run","config":{"name":"a"},"metrics":{"time":9,"size":1}}
		{"kind":"run","config":{"name":"a"},"metrics":{"time":11,"size":1}}`

	statOfOneRun = `{"kind":"stat","config":{"name":"a"},"metric":"time","n":1,"mean":9,"values":[9]}`
)

func render(stdin string, args ...string) (stdout, stderr string, code int) {
	var out, messages strings.Builder
	code = Main(args, strings.NewReader(stdin), &out, &messages)
	return out.String(), messages.String(), code
}

func TestEachFormatIsWritten(t *testing.T) {
	signs := map[string]string{
		"md --title --help":   "# --help\n",
		"csv":                 ",time",
		"json":                `"runs"`,
		"png --dpi 30":        "\x89PNG",
		"svg --title Chosen":  "<title>Chosen</title>",
		"svg --width 2in":     `width="144pt"`,
		"html --title Chosen": "<title>Chosen</title>",
	}
	for args, sign := range signs {
		out, messages, code := render(twoRuns, strings.Fields(args)...)
		if code != 0 || !strings.Contains(out, sign) {
			t.Errorf("%s exited %d, and lacks %q: %s%.300q", args, code, sign, messages, out)
		}
	}
}

func TestWhatCannotBeDoneIsRefused(t *testing.T) {
	refusals := map[string]string{
		"":                         "name a format: md, csv, json, png, svg, html;",
		"htm":                      `unknown format "htm" (did you mean html?)`,
		"md --dpi 100":             "--dpi does not apply to md",
		"json --metric time":       "--metric does not apply to json",
		"csv --wide":               "--wide needs stats",
		"json --legacy":            "--legacy needs stats",
		"svg --split dir -o a.svg": "give --split or --output, not both",
		"svg --plot fit":           "--plot fit needs fits",
		"png --width 5mm":          `invalid value "5mm" for --width`,
		"md --columns color":       `"color"`,
		"csv --where color=a":      `"color"`,
		"html --metric speed":      `"speed"`,
		"svg absent.ndjson":        "absent.ndjson",
		"json absent.ndjson":       "absent.ndjson",
	}
	for args, reason := range refusals {
		out, messages, code := render(twoRuns, strings.Fields(args)...)
		if code != 2 || out != "" || !strings.Contains(messages, reason) {
			t.Errorf("%s exited %d, want 2 and %q: %s%.300q", args, code, reason, messages, out)
		}
	}
}

func TestLegacyJSONFailsWithoutRepeats(t *testing.T) {
	_, messages, code := render(statOfOneRun, "json", "--legacy")
	if code != 1 || messages != "bx-render: no configuration has two runs or more\n" {
		t.Errorf("exit %d: %s", code, messages)
	}
}

func TestSplitWritesFilesAndNoOutput(t *testing.T) {
	dir := t.TempDir()
	out, messages, code := render(twoRuns, "svg", "--metric", "time", "--split", dir)
	if code != 0 || out != "" {
		t.Fatalf("exit %d: %s%s", code, messages, out)
	}

	if picture := fixture.Read(t, filepath.Join(dir, "01-time.svg")); !strings.HasPrefix(picture, "<svg ") {
		t.Errorf("the file holds %.300q", picture)
	}
}

func TestTheRankingRestsOnWhatIsShown(t *testing.T) {
	// Over both metrics a is steadier, with 3% against 5%. In x alone b is, with 1% against 4%.
	const stats = `
		{"kind":"stat","config":{"name":"a"},"metric":"x","n":2,"mean":9,"cv":4,"overall":{"avg_cv":3}}
		{"kind":"stat","config":{"name":"a"},"metric":"y","n":2,"mean":9,"cv":2,"overall":{"avg_cv":3}}
		{"kind":"stat","config":{"name":"b"},"metric":"x","n":2,"mean":9,"cv":1,"overall":{"avg_cv":5}}
		{"kind":"stat","config":{"name":"b"},"metric":"y","n":2,"mean":9,"cv":9,"overall":{"avg_cv":5}}`

	out, messages, _ := render(stats, "md", "--metric", "x")
	if !strings.Contains(out, "|   1 | b    |  1.00% |") || !strings.Contains(out, "|   2 | a    |  4.00% |") {
		t.Errorf("%s%s", messages, out)
	}
}
