package document

import (
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func checkMarkdown(t *testing.T, d Document, want string) {
	t.Helper()
	if got := string(d.Markdown()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBlocksArePartedByEmptyLines(t *testing.T) {
	var d Document
	d.Heading(2, "Run #")
	d.Paragraph(nil)
	d.Paragraph(Bold("Noisy").Then(": try `--drop-first %d`, not `rm`.", 1))
	d.List(nil)
	d.List([]Line{Say("one"), Say("see `bx-cv --help`")})

	checkMarkdown(t, d, "## Run \\#\n\n"+
		"**Noisy**: try `--drop-first 1`, not \\`rm\\`.\n\n"+
		"- one\n- see `bx-cv --help`\n")
}

func TestColumnsAlignInATerminal(t *testing.T) {
	table := new(Table).Text("Name").Numbers("N", "Mean")
	table.Add(Cells("模型名", "5", "1 ± 2 µs")...)
	table.Add(Cell{Text: "a|b", Strong: true}, Cell{Text: " ", Strong: true})

	var d Document
	d.Table(table)
	checkMarkdown(t, d, ""+
		"| Name     |   N |     Mean |\n"+
		"| -------- | --: | -------: |\n"+
		"| 模型名   |   5 | 1 ± 2 µs |\n"+
		"| **a\\|b** |     |          |\n")
}

func TestAHugeCellIsKeptButWidensItsColumnOnlySoFar(t *testing.T) {
	huge := strings.Repeat("x", 500)
	table := new(Table).Text("a")
	table.Add(Cell{Text: huge})

	want := "| a" + strings.Repeat(" ", 119) + " |\n| " + strings.Repeat("-", 120) + " |\n| " + huge + " |\n"
	checkMarkdown(t, Document{{Table: table}}, want)
}

func TestRowsThatShareTheirFirstCellsStayApart(t *testing.T) {
	cells := Cells("a", "b")
	new(Table).Text("x", "y").Add(cells[:1]...)

	if cells[1].Text != "b" {
		t.Errorf("filling up the row overwrote the caller's cell with %+v", cells[1])
	}
}

func TestOnlyWhatCouldBeMarkupIsEscaped(t *testing.T) {
	tests := map[string]string{
		"ttft_mean a__b": "ttft_mean a__b",
		"_a_":            `\_a\_`,
		"R&D &amp;":      `R&D \&amp;`,
		"two\nlines":     "two lines",
		"- item":         `\- item`,
		"    # title":    `\# title`,
		"12. item":       `12\. item`,
		"3)":             `3\)`,
		"1.5 ms":         "1.5 ms",
		"4-5 runs":       "4-5 runs",

		"by @ann, in #12.":       "by `@ann`, in `#12`.",
		"GH-7 a/b#3 high-5 C#":   "`GH-7` `a/b#3` high-5 C#",
		"www.a.example|*":        "`www.a.example`\\|\\*",
		"(https://a.example/b_)": "(`https://a.example/b_`)",
	}
	for text, want := range tests {
		if got := (Line{{Text: text}}).markdown(); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestCodeMayHoldBackquotes(t *testing.T) {
	line := Line{{Text: "`a`` b", Style: Code}}
	if got, want := line.markdown(), "``` `a`` b ```"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACommandKeepsItsShellQuotes(t *testing.T) {
	const command = "bx-group --also 'it'\\''s `a`, $(b)'"

	line := Say("try `%s` or `--all`.", command)
	if line[1] != (Span{Text: command, Style: Code}) || line[3] != (Span{Text: "--all", Style: Code}) {
		t.Errorf("got %q", line)
	}
}

func TestStringDropsTheStyles(t *testing.T) {
	if got, want := Bold("Try").Then(" `--all`.").String(), "Try --all."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// randomMarkup returns text that is full of what Markdown gives a meaning to.
func randomMarkup(random *rand.Rand) string {
	parts := append(strings.Fields("a 1 . ) ( _ __ * ` \\ [ ] < > | ~ & amp; # - + = ! : @ www. http://"), " ")

	var text strings.Builder
	for range 1 + random.IntN(8) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return strings.TrimSpace(text.String())
}

func TestAMarkdownParserReadsAnyTextBackUnchanged(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM))
	random := rand.New(rand.NewPCG(1, 1))

	for range 5000 {
		text := randomMarkup(random)
		if text == "" {
			continue
		}
		markdown := Document{{Paragraph: Line{{Text: text}}}}.Markdown()

		var page strings.Builder
		if err := parser.Convert(markdown, &page); err != nil {
			t.Fatal(err)
		}
		got := strings.NewReplacer("<code>", "", "</code>", "").Replace(page.String())
		if want := "<p>" + html.EscapeString(text) + "</p>\n"; got != want {
			t.Fatalf("%q was written as %q, and read as %q", text, markdown, page.String())
		}
	}
}
