// Package html writes a report as one web page that needs no server and no network.
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styles string
	//go:embed page.js
	script string
)

type view struct {
	*report.Report
	Style  template.CSS
	Script template.JS
	// Policy lets the page run its own script, and load nothing.
	Policy    string
	Parts     []part
	Dashboard *dashboard
	Spread    *figure
	Legends   document.Document
}

type part struct {
	*report.Section
	IsStats bool
	Figure  *figure
}

// A figure is drawn panel by panel, so that the page can lay them out for its width.
type figure struct {
	*chart.Figure
	Keys   []key
	Panels []template.HTML
	Wide   bool
}

type key struct {
	Name, Mark string
	Style      template.CSS
}

// Write writes the page. drawn holds the records for the charts.
func Write(w io.Writer, r *report.Report, set *dataset.Set, drawn *plot.Data) error {
	digest := sha256.Sum256([]byte(script))
	v := &view{Report: r, Style: template.CSS(styles), Script: template.JS(script), Legends: r.Legends(),
		Policy: "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"}
	statsDrawn := false
	for _, section := range r.Sections {
		p, topic := part{Section: section, IsStats: section.Topic == "stats"}, section.Topic
		// Without stats, the plots show those that groups or runs give.
		if !statsDrawn && (topic == "groups" || topic == "runs") {
			topic = "stats"
		}
		statsDrawn = statsDrawn || topic == "stats"
		if f := drawn.Suitable(topic); f != nil {
			var err error
			if p.Figure, err = convert(f); err != nil {
				return err
			}
		}
		v.Parts = append(v.Parts, p)
	}
	if len(set.Stats) > 0 {
		v.Dashboard = newDashboard(drawn.Points, dataset.Thresholds(set.Stats))
		if spread, err := drawn.Draw("cv"); err == nil {
			if v.Spread, err = convert(spread); err != nil {
				return err
			}
		}
	}
	t, err := template.New("page").Funcs(template.FuncMap{"table": tableHTML, "tone": tone}).Parse(layout)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, v); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

func convert(f *chart.Figure) (*figure, error) {
	out := &figure{Figure: f, Wide: f.PanelWidth > 6 || len(f.Panels) == 1}
	colored := func(c chart.Color) template.CSS {
		return template.CSS(fmt.Sprintf("color:#%02x%02x%02x", c.R, c.G, c.B))
	}
	for _, k := range f.Legend {
		out.Keys = append(out.Keys, key{k.Name, []string{"■", "●", "■", "▲", "◆", "▼", "✕"}[k.Shape], colored(k.Color)})
	}
	if r := f.Ramp; r != nil {
		for _, x := range []float64{r.Low, r.High} {
			out.Keys = append(out.Keys, key{fmt.Sprintf("%s %g", r.Label, x), "●", colored(r.Color(x))})
		}
	}
	for _, panel := range f.Panels {
		alone := chart.Figure{Panels: []*chart.Panel{panel}, PanelWidth: max(f.PanelWidth, 4.2), PanelHeight: max(f.PanelHeight, 2.9)}
		if len(f.Panels) == 1 {
			alone.PanelWidth, alone.PanelHeight = max(f.PanelWidth, 7), max(f.PanelHeight, 3.6)
		}
		svg, err := alone.SVG(chart.Size{})
		if err != nil {
			return nil, err
		}
		// The chart package has escaped all text in it.
		out.Panels = append(out.Panels, template.HTML(svg))
	}
	return out, nil
}

var tones = []string{"Excellent", "Good", "Acceptable", "Poor", "better", "worse", "changed", "unsure", "missing", "Completed", "Unstable", "StabilityNotAchieved"}

// tone returns the class that colours a grade or verdict.
func tone(name string) string {
	if slices.Contains(tones, name) {
		return strings.ToLower(name)
	}
	return "none"
}

// tableHTML is written by hand, as the template takes seconds over a large table.
func tableHTML(t *document.Table) template.HTML {
	var out strings.Builder
	out.WriteString(`<div class="scroll" tabindex="0"><table><thead><tr>`)
	cell := func(tag, class, text string) {
		out.WriteString("<" + tag)
		if class = strings.TrimSpace(class); class != "" {
			out.WriteString(` class="` + class + `"`)
		}
		out.WriteString(">" + template.HTMLEscapeString(text) + "</" + tag + ">")
	}
	classes := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		if column.Numeric {
			classes[i] = "n"
		}
		cell("th", classes[i], column.Name)
	}
	out.WriteString("</tr></thead><tbody>")
	for _, row := range t.Rows {
		out.WriteString("<tr>")
		for i, c := range row {
			class := classes[i]
			if c.Tone != "" {
				class += " " + tone(c.Tone)
			}
			if c.Strong {
				class += " strong"
			}
			cell("td", class, c.Text)
		}
		out.WriteString("</tr>\n")
	}
	return template.HTML(out.String() + "</tbody></table></div>")
}
