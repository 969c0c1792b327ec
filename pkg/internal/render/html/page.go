// Package html takes a report with its records, and gives one web page that needs no server and no network.
//
// The page is the template page.html, with page.css inside it. It shows the report's text and tables, and figures as
// SVG, without a script. If there are stats, the script in the folder script adds the dashboard above the report:
// filters, and the counts, charts and table that follow them.
//
// Start reading at [Write]. dashboard.go makes the script's data, and script/main.js is where the script starts.
package html

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	styleSheet string
)

// defaultTitle suits any mix of sections, each of which has a title of its own.
const defaultTitle = "Benchmark results"

// A page is the data of the template.
type page struct {
	Title  string
	Style  template.CSS
	Script template.JS
	// Policy is the page's Content-Security-Policy.
	Policy string

	// Dashboard is nil if there are no stats to show.
	Dashboard *dashboard
	Parts     []part
	LeftOut   []block
	Legends   []block
}

// Write writes the page for a report. The title may be "". drawn holds the records for the figures and the dashboard.
func Write(w io.Writer, title string, r *report.Report, drawn *plot.Data) error {
	parts, err := newParts(r.Sections, drawn)
	if err != nil {
		return err
	}
	script, err := joinScript()
	if err != nil {
		return err
	}

	p := &page{
		Title:   cmp.Or(title, defaultTitle),
		Style:   template.CSS(styleSheet),
		Script:  template.JS(script),
		Policy:  securityPolicy(script),
		Parts:   parts,
		LeftOut: newBlocks("left-out", r.LeftOut),
		Legends: newBlocks("legend", r.Legends()),
	}

	showsStats := slices.ContainsFunc(parts, func(p part) bool { return p.ShowsStats })
	if showsStats && len(drawn.Points) > 0 {
		p.Dashboard = newDashboard(drawn.Points, dataset.Thresholds(drawn.Stats))
	}
	return p.write(w)
}

// HasSeveralParts reports whether the page needs an overview of its findings, even without the script.
func (p *page) HasSeveralParts() bool { return len(p.Parts) > 1 }

func (p *page) write(w io.Writer) error {
	functions := template.FuncMap{"table": tableHTML}
	t, err := template.New("page").Funcs(functions).Parse(pageTemplate)
	if err != nil {
		return err
	}

	// A template writes in many small pieces, and may fail halfway.
	var out bytes.Buffer
	if err := t.Execute(&out, p); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}
