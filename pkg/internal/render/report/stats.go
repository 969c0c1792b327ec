package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A statView is the stats, arranged.
type statView struct {
	stats  []*record.Stat
	setups []*dataset.Setup
	labels settings.Labels
	points []*dataset.Point
	ranked []int
	// folder holds all the results; shortened says that some path was given without it.
	folder    string
	shortened bool
}

func statSection(set *dataset.Set, options Options) *Section {
	if len(set.Stats) == 0 {
		return nil
	}
	v := &statView{stats: set.Stats, folder: commonFolder(set.Stats)}
	v.setups, v.labels = dataset.Setups(set.Stats)
	v.ranked = dataset.Ranked(v.setups)
	v.points = dataset.Points(v.setups)
	concerns := v.concerns()
	section := &Section{Title: "Repeatability", Finding: v.finding(concerns), Legend: gradeLegend(dataset.Thresholds(set.Stats))}
	v.ranking(&section.Summary)
	attention(&section.Summary, append(capped(each(concerns, func(c concern) document.Line { return c.line }), maxConcerns), v.certainty()...))
	if v.shortened {
		section.Summary.Paragraph(append(document.Say("These files are in "), place(v.folder)...).Then("."))
	}
	section.Details.Heading(2, "Results")
	v.tables(&section.Details, options.Columns)
	return section
}

func (v *statView) finding(concerns []concern) document.Line {
	counts := each(v.points, func(p *dataset.Point) int { return p.N })
	what := phrase.Count(len(v.points), "configuration")
	if axes := distinct(where(v.setups, func(s *dataset.Setup) bool { return len(s.Points) > 1 }), func(s *dataset.Setup) string { return s.Axis }); len(axes) > 0 {
		what += fmt.Sprintf(" (%s across %s)", phrase.Count(len(v.setups), "setup"), phrase.List(axes, 3))
	}
	runs := span(counts) + " " + phrase.Verb(slices.Max(counts), "run", "runs") + phrase.Verb(len(counts), "", " each")
	line := document.Say("%s, with %s. ", what, runs)

	graded := where(v.stats, func(s *record.Stat) bool { return s.CV != nil })
	if len(graded) == 0 {
		line = line.Then("Nothing can be graded: %s.", phrase.List(distinct(v.stats, func(s *record.Stat) string { return s.Reason }), 3))
	} else {
		line = line.Then("%s.", gradeCounts(v.stats, len(graded)))
	}
	if i := slices.IndexFunc(concerns, func(c concern) bool { return c.headline != "" }); i >= 0 {
		return append(line.Then(" "), document.Bold(concerns[i].headline)...)
	}
	if len(graded) == 0 {
		return line
	}
	return append(line.Then(" "), v.verdict()...)
}

func gradeCounts(all []*record.Stat, graded int) string {
	counts := map[string]int{}
	for _, s := range all {
		counts[s.Grade]++
	}
	var parts []string
	for _, grade := range cv.Grades {
		if n := counts[grade]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s%s", n, phrase.Verb(len(parts)+1, phrase.Verb(n, "is ", "are "), ""), grade))
		}
	}
	text := fmt.Sprintf("Of %s, %s", phrase.Count(graded, "graded result"), phrase.List(parts, 4))
	if rest := len(all) - graded; rest > 0 {
		text += fmt.Sprintf("; %d more %s no grade", rest, phrase.Verb(rest, "has", "have"))
	}
	return text
}

// verdict names what to distrust: the setup with the most Poor results, if any has one.
func (v *statView) verdict() document.Line {
	var worst *dataset.Setup
	most, others := 0, 0
	for _, i := range v.ranked {
		if poor := len(where(dataset.StatsOf(v.setups[i].Points), isPoor)); poor > 0 {
			if others++; poor >= most {
				worst, most = v.setups[i], poor
			}
		}
	}
	limit := dataset.Thresholds(v.stats)[2]
	if worst == nil {
		return document.Say("No result varies by %g%% or more.", limit)
	}
	poor := where(dataset.StatsOf(worst.Points), isPoor)
	subject := worst.Name
	if len(v.setups) == 1 {
		subject = phrase.List(dataset.Metrics(poor), 3)
	} else if metrics := dataset.Metrics(poor); len(metrics) <= 2 && len(metrics) < len(dataset.Metrics(dataset.StatsOf(worst.Points))) {
		subject = phrase.List(metrics, 2) + " in " + subject
	}
	line := document.Bold("Distrust "+subject).Then(": %s %s by %g%% or more, up to %s", phrase.Count(most, "result"), phrase.Verb(most, "varies", "vary"),
		limit, phrase.Percent(*noisiest(poor).CV))
	if others > 1 {
		return line.Then("; %s also %s Poor results.", phrase.Count(others-1, "other"), phrase.Verb(others-1, "has", "have"))
	}
	return line.Then(".")
}

func isPoor(s *record.Stat) bool { return s.Grade == record.Poor && s.CV != nil }

func noisiest(graded []*record.Stat) *record.Stat {
	worst := graded[0]
	for _, s := range graded {
		if *s.CV > *worst.CV {
			worst = s
		}
	}
	return worst
}

// rankingEnds is how many rows a long ranking keeps at each end.
const rankingEnds = 25

func (v *statView) ranking(d *document.Document) {
	if len(v.setups) > 1 && v.setups[v.ranked[0]].Overall == nil {
		d.Paragraph(shared("All share", v.labels.Shared))
		return
	}
	d.Heading(2, "Ranking")
	t := new(document.Table).Numbers("#")
	label := labelled(t, v.labels)
	t.Numbers("Runs", "Avg CV", "Median CV", "Max CV").Text("Grade")
	for rank, i := range v.ranked {
		if hidden := len(v.ranked) - 2*rankingEnds; hidden > 1 && rank >= rankingEnds && rank < rankingEnds+hidden {
			if rank == rankingEnds {
				t.Add(document.Cells("…", fmt.Sprintf("%d more", hidden))...)
			}
			continue
		}
		setup := v.setups[i]
		row := slices.Concat(document.Cells(strconv.Itoa(rank+1)), label(i), document.Cells(span(each(setup.Points, func(p *dataset.Point) int { return p.N }))))
		if o := setup.Overall; o != nil {
			t.Add(append(row, document.Cells(phrase.Percent(o.AvgCV), phrase.Percent(o.MedianCV), phrase.Percent(o.MaxCV), o.Letter)...)...)
		} else {
			row[0].Text = absent
			t.Add(append(row, document.Cells(absent, absent, absent, record.NoGrade)...)...)
		}
	}
	d.Table(t)
	d.Paragraph(shared(phrase.Verb(len(v.setups), "Settings", "All share"), v.labels.Shared))
}

// maxAdvisedRuns is where more runs stop being a remedy.
const maxAdvisedRuns = 500

// certainty says once how far the grades can be believed, and what more runs would buy.
func (v *statView) certainty() []document.Line {
	var items []document.Line
	if single := where(v.points, func(p *dataset.Point) bool { return p.N == 1 }); len(single) > 0 && len(single) < len(v.points) {
		items = append(items, document.Say("%s %s only one run, and so no grade.", phrase.Count(len(single), "configuration"), phrase.Verb(len(single), "has", "have")))
	}
	judged := where(v.stats, func(s *record.Stat) bool { return s.CV != nil && s.CVCI != nil && s.RunsNeeded != nil })
	open := where(judged, func(s *record.Stat) bool { return !s.Settled })
	if len(open) == 0 {
		return items
	}
	slices.SortStableFunc(open, func(a, b *record.Stat) int { return a.RunsNeeded.Likely - b.RunsNeeded.Likely })
	typical := open[len(open)/2]
	lead := fmt.Sprintf("%d of %s %s not settled.", len(open), phrase.Count(len(judged), "grade"), phrase.Verb(len(open), "is", "are"))
	line := document.Bold(lead).Then(" With %d runs, a typical one's CV of %s means a true CV of %s.", typical.N, phrase.Percent(*typical.CV), cv.Range(typical.CVCI))
	if need := typical.RunsNeeded; need.Safe > typical.N && need.Likely <= maxAdvisedRuns {
		line = line.Then(" Knowing its mean to ±%g%% likely takes %d runs in all, and safely %d.", need.Precision, max(need.Likely, typical.N), need.Safe)
	}
	if typical.N <= 3 {
		line = line.Then(" So few runs rarely reveal an outlier.")
	}
	return append(items, line)
}

func gradeLegend(limits []float64) document.Line {
	uses := []string{"finding small regressions", "comparing configurations", "seeing large differences only"}
	var parts []string
	for i, limit := range limits {
		parts = append(parts, fmt.Sprintf("%s, under %g%%, is fit for %s", cv.Grades[i], limit, uses[i]))
	}
	return document.Say("A cell is the mean over the runs, with their CV: the standard deviation as a share of the mean. %s; "+
		"Poor, in bold, needs its cause found first. The letter grades the average CV, from A+ under 0.5%% to C at 7.5%% or more.", strings.Join(parts, "; "))
}
