package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

const fitLegend = "R² is the share of the variation that a curve explains. σ is how far the points lie from it. " +
	"A curve holds only over the range of its points."

// maxPeaksTold is how many peaks the finding states.
const maxPeaksTold = 3

// A namedFit is a fit with the name that tells it from the others, such as "latency against threads for small".
type namedFit struct {
	*record.Fit
	name string
}

// fitSection gives an overview of the trendlines, and then the equation of each.
func fitSection(set *dataset.Set, _ Options) *Section {
	if len(set.Fits) == 0 {
		return nil
	}

	configs := lists.Map(set.Fits, func(fit *record.Fit) record.Fields { return fit.Config })
	labels := settings.Label(configs, dataset.FitRoles(set.Fits))
	fits := nameFits(set.Fits, labels)
	section := &Section{
		Title:   "Trendlines",
		Finding: fitFinding(fits),
		Legend:  document.Say(fitLegend),
	}

	addAttention(&section.Summary, fitDoubts(fits))
	section.Summary.Heading(2, "Fits")
	section.Summary.FitTable(fitOverview(fits, labelsIfAny(labels)))
	section.Summary.Paragraph(sharedLine(len(fits), labels.Shared))

	section.Details.Heading(2, "Equations")
	for _, fit := range fits {
		section.Details.Heading(3, fit.name)
		addEquation(&section.Details, fit.Fit)
	}
	return section
}

func nameFits(fits []*record.Fit, labels settings.Labels) []namedFit {
	named := make([]namedFit, len(fits))
	for i, fit := range fits {
		name := fit.Y + " against " + fit.X
		if len(labels.Keys) > 0 {
			name += " for " + labels.Names[i]
		}
		named[i] = namedFit{Fit: fit, name: name}
	}
	return named
}

// fitFinding counts the fits, says where the first few USL curves peak, and names the fits in doubt.
func fitFinding(fits []namedFit) document.Line {
	line := document.Say("%s.", phrase.Count(len(fits), "trendline"))

	if len(fits) == 1 && fits[0].R2 != nil {
		only := fits[0]
		line = document.Say("The %s fit of %s has an R² of %s.",
			wording.ModelName(only.Fit), only.name, spellR2(*only.R2))
	}

	uslFits := lists.Filter(fits, func(fit namedFit) bool { return fit.Model == record.ModelUSL })
	for _, fit := range uslFits[:min(len(uslFits), maxPeaksTold)] {
		line = thenBold(line, fit.name)
		line = line.Then(" %s.", wording.Peak(fit.Fit))
	}

	doubted := lists.Filter(fits, func(fit namedFit) bool { return slices.ContainsFunc(fit.Flags, castsDoubtOnFit) })
	switch {
	case len(doubted) == 0:
		return line.Then(" No fit is in doubt.")
	case len(fits) == 1:
		return thenBold(line, "Treat it with care.")
	case len(doubted) == len(fits):
		return thenBold(line, "Treat them all with care.")
	}

	names := lists.Map(doubted, func(fit namedFit) string { return fit.name })
	return thenBold(line, "Treat with care: "+phrase.List(names, maxNamesListed)+".")
}

// castsDoubtOnFit is false for the flags that only inform.
func castsDoubtOnFit(flag record.Flag) bool {
	return flag.Type != record.FlagNote && flag.Type != record.FlagExcluded && !isInferred(flag)
}

func spellR2(r2 float64) string {
	return fmt.Sprintf("%.4f", r2)
}

// fitOverview has a row for each fit. The labels name their configurations.
func fitOverview(fits []namedFit, labels rowLabels) *document.Table {
	table := labels.newTable().Labels("Fit").Text("Model").Numbers("Points", "R²", "Residual σ").Text("Flags")
	for i, fit := range fits {
		residual := optional(fit.ResidualStd, func(x float64) string { return unit.Show(x, fit.YUnit) })
		flagTypes := distinctNames(fit.ownFlags(), func(flag record.Flag) string { return flag.Type })

		figures := document.Cells(
			fit.Y+" against "+fit.X,
			wording.ModelName(fit.Fit),
			strconv.Itoa(len(fit.Points)),
			optional(fit.R2, spellR2),
			residual,
			strings.Join(flagTypes, ", "),
		)
		table.Add(append(labels.cells(i), figures...)...)
	}
	return table
}

// ownFlags leaves out the note on inferred keys, which the report gives once.
func (f namedFit) ownFlags() []record.Flag {
	return lists.Filter(f.Flags, func(flag record.Flag) bool { return !isInferred(flag) })
}

// fitDoubts tells each message once, under the name of its fit or the number of fits that have it.
func fitDoubts(fits []namedFit) []document.Line {
	type doubt struct {
		fitName string
		flag    record.Flag
	}
	var doubts []doubt
	for _, fit := range fits {
		for _, flag := range fit.ownFlags() {
			doubts = append(doubts, doubt{fitName: fit.name, flag: flag})
		}
	}

	alike := lists.Partition(doubts, func(d doubt) string { return d.flag.Message })
	lines := lists.Map(alike, func(same []doubt) document.Line {
		if len(same) == 1 {
			return flagLine(same[0].fitName, same[0].flag)
		}
		return flagLine(phrase.Count(len(same), "fit"), same[0].flag)
	})
	return capped(lines, maxConcerns)
}
