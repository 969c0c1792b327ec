package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
)

func fitted(table *Table) Document {
	var d Document
	d.FitTable(table)
	return d
}

// headingsOf gives the first letter of each heading, with a space between tables.
func headingsOf(d Document) string {
	tables := lists.Map(d, func(block Block) string {
		return strings.Join(lists.Map(block.Table.Columns, func(column Column) string { return column.Name[:1] }), "")
	})
	return strings.Join(tables, " ")
}

// wideTable has a label, and a column of 22 characters for each letter. Four of those fit the page.
func wideTable(letters string) *Table {
	table := new(Table).Labels("name")
	for _, letter := range letters {
		table.Numbers(strings.Repeat(string(letter), 22))
	}
	table.Add(Cells(strings.Split("x"+letters, "")...)...)
	return table
}

func TestAWideTableIsSplitEvenlyAndKeepsItsLabels(t *testing.T) {
	for letters, want := range map[string]string{"abcd": "nabcd", "abcde": "nabc nde", "abcdefghi": "nabc ndef nghi"} {
		if got := headingsOf(fitted(wideTable(letters))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnAttachedColumnStaysWithTheOneBeforeIt(t *testing.T) {
	table := wideTable("abcdef")
	table.Columns[4].Attached = true

	if got, want := headingsOf(fitted(table)), "nabcd nef"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEmptyColumnsAndRowsAreLeftOut(t *testing.T) {
	table := wideTable("abcdef")
	table.Rows[0][1].Text = Absent
	table.Add(Cells("y", "", "1")...)

	d := fitted(table)
	if headingsOf(d) != "nbcd nef" || len(d[0].Table.Rows) != 2 || len(d[1].Table.Rows) != 1 {
		t.Errorf("got\n%s", d.Markdown())
	}
}

func TestASharedStartLeavesEnoughToRead(t *testing.T) {
	start := strings.Repeat("org/", 30)
	table := new(Table).Labels("name").Numbers("n")
	table.Add(Cells(start+"chat-1b", "1")...)
	table.Add(Cells(start+"chat-8b", "2")...)

	if got := fitted(table)[0].Table.Rows[0][0].Text; got != "…chat-1b" {
		t.Errorf("got %q", got)
	}
}

func TestALabelThatNeverVariesIsTakenOut(t *testing.T) {
	table := new(Table).Labels("a", "b", "c").Numbers("d")
	table.Add(Cells("x", "same", "kept", "1")...)
	table.Add(Cells("y", "same", "kept", "1")...)

	varying, constant := table.WithoutConstantLabels([]string{"a", "b", "d"})
	if headingsOf(fitted(varying)) != "acd" || len(constant) != 1 || constant.Get("b").String() != "same" {
		t.Errorf("took out %v, and left\n%s", constant, fitted(varying).Markdown())
	}
}

func TestWhatLongLabelsShareIsSaidOnce(t *testing.T) {
	start := strings.Repeat("org.", 30)
	table := new(Table).Labels("name").Numbers("n")
	table.Add(Cells(start+"read", "1")...)
	table.Add(Cells(start+"rest", "2")...)

	checkMarkdown(t, fitted(table), ""+
		"| name  |   n |\n"+
		"| ----- | --: |\n"+
		"| …read |   1 |\n"+
		"| …rest |   2 |\n\n"+
		"Each name starts with `"+start+"`.\n")
}

func TestAnyTableFitsThePageAndItsLabelsStayApart(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	pieces := []string{"a", "模", "*", "b.", "@c "}
	long := func() string { return strings.Repeat(pieces[random.IntN(len(pieces))], 1+random.IntN(90)) }

	for range 100 {
		table := new(Table).Labels(long(), long()).Text(long(), long(), long())
		start, end := long(), long()
		for row := range 4 {
			cells := Cells(fmt.Sprint(start, row, end), long(), long(), long(), long())
			cells[row].Strong = true
			table.Add(cells...)
		}

		d := fitted(table)
		for line := range strings.Lines(string(d.Markdown())) {
			if line[0] == '|' && Width(strings.TrimSpace(line)) > PageWidth {
				t.Fatalf("too wide: %s", line)
			}
		}
		if labels := d[0].Table.texts(0); len(labels) != 4 {
			t.Fatalf("four labels became %q", labels)
		}
	}
}

func TestADocumentIsCutToALimit(t *testing.T) {
	var d Document
	d.Paragraph(Say("%s", strings.Repeat("x", 5000)))
	d.List(lists.Map(make([]string, 1000), func(string) Line { return Say("item") }))

	kept, isWhole := d.Within(1000)
	text := string(kept.Markdown())
	if isWhole || len(text) > 1000 || !strings.Contains(text, "x…x") || !strings.Contains(text, "- item") {
		t.Errorf("whole is %t, with %d bytes:\n%s", isWhole, len(text), text)
	}
	if _, isWhole := d.Within(20000); !isWhole {
		t.Error("a document within the limit was cut")
	}
}
