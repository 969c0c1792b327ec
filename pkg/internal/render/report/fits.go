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

const fitLegend = "R² is the share of the variation that a curve explains; σ is how far the points lie from it. " +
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

	section.Summary.Table(fitOverview(fits))
	section.Summary.Paragraph(sharedLine(len(fits), labels.Shared))
	addAttention(&section.Summary, fitDoubts(fits))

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

	uslFits := lists.Filter(fits, func(fit namedFit) bool { return fit.Model == record.ModelUSL })
	for _, fit := range uslFits[:min(len(uslFits), maxPeaksTold)] {
		line = thenBold(line, fit.name)
		line = line.Then(" %s.", wording.Peak(fit.Fit))
	}

	doubted := lists.Filter(fits, func(fit namedFit) bool { return slices.ContainsFunc(fit.Flags, castsDoubtOnFit) })
	if len(doubted) == 0 {
		return line.Then(" No fit is in doubt.")
	}

	names := lists.Map(doubted, func(fit namedFit) string { return fit.name })
	return thenBold(line, "Treat with care: "+phrase.List(names, maxNamesListed)+".")
}

// castsDoubtOnFit is false for the flags that only inform.
func castsDoubtOnFit(flag record.Flag) bool {
	return flag.Type != record.FlagNote && flag.Type != record.FlagExcluded
}

func fitOverview(fits []namedFit) *document.Table {
	table := new(document.Table)
	table.Text("Fit", "Model")
	table.Numbers("Points", "R²", "Residual σ")
	table.Text("Flags")

	for _, fit := range fits {
		r2 := optional(fit.R2, func(x float64) string { return fmt.Sprintf("%.4f", x) })
		residual := optional(fit.ResidualStd, func(x float64) string { return unit.Show(x, fit.YUnit) })
		flagTypes := distinctNames(fit.Flags, func(flag record.Flag) string { return flag.Type })

		table.Add(document.Cells(
			fit.name,
			wording.ModelName(fit.Fit),
			strconv.Itoa(len(fit.Points)),
			r2,
			residual,
			strings.Join(flagTypes, ", "),
		)...)
	}
	return table
}

// fitDoubts tells each flag under the name of its fit.
func fitDoubts(fits []namedFit) []document.Line {
	var doubts []document.Line
	for _, fit := range fits {
		for _, flag := range fit.Flags {
			doubts = append(doubts, flagLine(fit.name, flag))
		}
	}
	return capped(doubts, maxConcerns)
}
