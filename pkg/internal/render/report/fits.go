package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxPointsListed is the most points for which a fit gets a table of them.
const maxPointsListed = 30

func fitSection(set *dataset.Set, _ Options) *Section {
	fits := set.Fits
	if len(fits) == 0 {
		return nil
	}
	labels := settings.Label(each(fits, func(f *record.Fit) record.Fields { return f.Config }), nil)
	name := func(i int) string {
		text := fits[i].Y + " against " + fits[i].X
		if len(labels.Keys) > 0 {
			text += " for " + labels.Names[i]
		}
		return text
	}
	section := &Section{Title: "Trendlines", Finding: fitFinding(fits, name),
		Legend: document.Say("R² is the share of the variation that a curve explains; σ is how far the points lie from it. A curve holds only over the range of its points.")}
	overview := new(document.Table).Text("Fit", "Model").Numbers("Points", "R²", "Residual σ").Text("Flags")
	var doubts []document.Line
	for i, f := range fits {
		overview.Add(document.Cells(name(i), dataset.ModelName(f), strconv.Itoa(len(f.Points)), optional(f.R2, func(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }),
			optional(f.ResidualStd, func(x float64) string { return unit.Show(x, f.YUnit) }), strings.Join(distinct(f.Flags, func(f record.Flag) string { return f.Type }), ", "))...)
		for _, flag := range f.Flags {
			doubts = append(doubts, document.Bold(name(i)).Then(": %s", phrase.Sentence(flag.Message)))
		}
		section.Details.Heading(3, name(i))
		fitDetails(&section.Details, f)
	}
	section.Summary.Table(overview)
	section.Summary.Paragraph(shared(phrase.Verb(len(fits), "Settings", "All share"), labels.Shared))
	attention(&section.Summary, capped(doubts, maxConcerns))
	section.Details = slices.Insert(section.Details, 0, document.Block{Heading: "Equations", Level: 2})
	return section
}

func optional(x *float64, spell func(float64) string) string {
	if x == nil {
		return absent
	}
	return spell(*x)
}

func fitFinding(fits []*record.Fit, name func(int) string) document.Line {
	line := document.Say("%s.", phrase.Count(len(fits), "trendline"))
	told := 0
	var doubted []string
	for i, f := range fits {
		if f.Model == record.ModelUSL && told < 3 {
			line = append(line.Then(" "), document.Bold(name(i))...).Then(" %s.", dataset.PeakWords(f))
			told++
		}
		if slices.ContainsFunc(f.Flags, func(f record.Flag) bool { return f.Type != record.FlagNote && f.Type != record.FlagExcluded }) {
			doubted = append(doubted, name(i))
		}
	}
	if len(doubted) == 0 {
		return line.Then(" No fit is in doubt.")
	}
	return append(line.Then(" "), document.Bold("Treat with care: "+phrase.List(doubted, 3)+".")...)
}

// precise keeps enough digits for an equation to be used.
func precise(x float64) string {
	if math.IsNaN(x) {
		return absent
	}
	return strconv.FormatFloat(x, 'g', 7, 64)
}

func equation(f *record.Fit) (text string, terms []string) {
	c := f.Coefficients
	if f.Model == record.ModelUSL && len(c) == 3 {
		return fmt.Sprintf("%s = %s*N / (1 + %s*(N-1) + %s*N*(N-1)), where N = %s", f.Y, precise(c[0]), precise(c[1]), precise(c[2]), f.X),
			[]string{"gamma (one user's throughput)", "alpha (contention)", "beta (coherency)"}
	}
	text = f.Y + " ="
	for power, coefficient := range c {
		term := strings.TrimSuffix(fmt.Sprintf("%s^%d", f.X, power), "^1")
		switch {
		case power == 0:
			text, term = text+" "+precise(coefficient), "constant"
		case coefficient < 0:
			text += " - " + precise(-coefficient) + "*" + term
		default:
			text += " + " + precise(coefficient) + "*" + term
		}
		terms = append(terms, term)
	}
	return text, terms
}

func fitDetails(d *document.Document, f *record.Fit) {
	text, terms := equation(f)
	d.Paragraph(document.Line{{Text: text, Style: document.Code}})
	t := new(document.Table).Text("Term").Numbers("Coefficient", "Std. error")
	for i, term := range terms {
		stdErr := absent
		if i < len(f.StdErr) && !math.IsNaN(f.StdErr[i]) {
			stdErr = strconv.FormatFloat(f.StdErr[i], 'g', 3, 64)
		}
		t.Add(document.Cells(term, precise(f.Coefficients[i]), stdErr)...)
	}
	d.Table(t)
	if f.Model != record.ModelUSL || len(f.Points) > maxPointsListed {
		return
	}
	t = new(document.Table).Numbers(f.X, f.Y).Text("Fitted")
	quantity := func(x float64) string { return unit.Show(x, f.YUnit) }
	for _, p := range f.Points {
		t.Add(document.Cells(precise(p.X), quantity(p.Y), "yes")...)
	}
	for _, p := range f.Excluded {
		t.Add(document.Cell{Text: optional(p.X, precise)}, document.Cell{Text: optional(p.Y, quantity)},
			document.Cell{Text: "no: " + strings.TrimPrefix(p.Verdict+", "+p.Reason, ", "), Tone: p.Verdict})
	}
	d.Table(t)
}
