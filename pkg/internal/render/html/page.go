// Package html takes a report with its records, and gives one web page that needs no server and no network.
//
// The page is the template page.html, with page.css and page.js inside it. It shows the report's text and tables, and
// figures as SVG, without the script; the script adds a table of stats that can be filtered and sorted.
// Start reading at [Write].
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	styleSheet string
	//go:embed page.js
	script string
)

// The topics of the sections that the page treats specially.
const (
	statsTopic  = "stats"
	groupsTopic = "groups"
	runsTopic   = "runs"
)

// spreadPlot names the plot of CVs, which follows the table of stats.
const spreadPlot = "cv"

// A page is the data of the template.
type page struct {
	*report.Report
	Style  template.CSS
	Script template.JS
	// Policy is the page's Content-Security-Policy.
	Policy string

	Parts []part
	// Dashboard and Spread are set only if there are stats.
	Dashboard *dashboard
	Spread    *figure
	Legends   document.Document
}

// A part is a section of the report, with its figure if it has one.
type part struct {
	*report.Section
	// IsStats marks the section that holds the dashboard.
	IsStats bool
	Figure  *figure
}

// Write writes the page for a report on a set of records. drawn holds the records for the figures.
func Write(w io.Writer, r *report.Report, set *dataset.Set, drawn *plot.Data) error {
	parts, err := newParts(r.Sections, drawn)
	if err != nil {
		return err
	}

	p := &page{
		Report:  r,
		Style:   template.CSS(styleSheet),
		Script:  template.JS(script),
		Policy:  securityPolicy(),
		Parts:   parts,
		Legends: r.Legends(),
	}

	if len(set.Stats) > 0 {
		p.Dashboard = newDashboard(drawn.Points, dataset.Thresholds(set.Stats))
		p.Spread, err = spreadFigure(drawn)
		if err != nil {
			return err
		}
	}
	return p.write(w)
}

// securityPolicy lets the page run its own script, and load nothing.
func securityPolicy() string {
	digest := sha256.Sum256([]byte(script))
	encoded := base64.StdEncoding.EncodeToString(digest[:])
	return "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + encoded + "'"
}

// newParts gives each section the figure that suits it.
func newParts(sections []*report.Section, drawn *plot.Data) ([]part, error) {
	var parts []part
	statsDrawn := false
	for _, section := range sections {
		// Without a section of stats, the first one of groups or runs shows the stats that they give.
		topic := section.Topic
		if !statsDrawn && (topic == groupsTopic || topic == runsTopic) {
			topic = statsTopic
		}
		if topic == statsTopic {
			statsDrawn = true
		}

		drawing, err := newFigure(drawn.Suitable(topic))
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{Section: section, IsStats: section.Topic == statsTopic, Figure: drawing})
	}
	return parts, nil
}

// spreadFigure returns the plot of CVs, or nil if no configuration has enough runs for one.
func spreadFigure(drawn *plot.Data) (*figure, error) {
	spread, unsuitable := drawn.Draw(spreadPlot)
	if unsuitable != nil {
		return nil, nil
	}
	return newFigure(spread)
}

func (p *page) write(w io.Writer) error {
	functions := template.FuncMap{"table": tableHTML, "tone": toneClass}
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
