package html

import (
	"html/template"
	"slices"
	"strings"

	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// Classes that page.css gives a style.
const (
	numericClass = "n"
	strongClass  = "strong"
	noToneClass  = "none"
)

// maxPhoneColumns is how many columns fit a phone. There, a table with more shows each row as a block of named cells.
const maxPhoneColumns = 3

// tones are the grades and verdicts that page.css has a class for, which is the name in lower case.
var tones = []string{
	record.Excellent, record.Good, record.Acceptable, record.Poor,
	record.Better, record.Worse, record.Changed, record.Unsure, record.Missing,
	record.StepCompleted, record.StepUnstable, record.StepStabilityNotAchieved,
}

// toneClass returns the class that colours a grade or verdict.
// Only known names become classes, since a record may hold any text in those fields.
func toneClass(name string) string {
	if slices.Contains(tones, name) {
		return strings.ToLower(name)
	}
	return noToneClass
}

// tableHTML writes a table. It does without the template, which takes seconds over a large one.
func tableHTML(t *document.Table) template.HTML {
	var out strings.Builder

	// The tabindex lets a keyboard scroll a table that is wider than the page.
	out.WriteString(`<div class="scroll" tabindex="0">`)
	if len(t.Columns) > maxPhoneColumns {
		out.WriteString(`<table class="wide">`)
	} else {
		out.WriteString("<table>")
	}

	out.WriteString("<thead><tr>")
	for _, column := range t.Columns {
		writeCell(&out, "th", column, document.Cell{Text: column.Name})
	}
	out.WriteString("</tr></thead><tbody>")

	for _, row := range t.Rows {
		out.WriteString("<tr>")
		for i, cell := range row {
			writeCell(&out, "td", t.Columns[i], cell)
		}
		out.WriteString("</tr>\n")
	}

	out.WriteString("</tbody></table></div>")
	return template.HTML(out.String())
}

func writeCell(out *strings.Builder, tag string, column document.Column, cell document.Cell) {
	var classes []string
	if column.Numeric {
		classes = append(classes, numericClass)
	}
	if cell.Tone != "" {
		classes = append(classes, toneClass(cell.Tone))
	}
	if cell.Strong {
		classes = append(classes, strongClass)
	}

	out.WriteString("<" + tag)
	if len(classes) > 0 {
		out.WriteString(` class="` + strings.Join(classes, " ") + `"`)
	}
	if tag == "td" {
		out.WriteString(` data-column="` + template.HTMLEscapeString(column.Name) + `"`)
	}
	out.WriteString(">" + template.HTMLEscapeString(cell.Text) + "</" + tag + ">")
}
