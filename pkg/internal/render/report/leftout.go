package report

import (
	"cmp"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

const maxLeftOut = 100

// failedRuns gathers the records of each failed run.
func failedRuns(set *dataset.Set) [][]*record.Run {
	type identity struct {
		name  string
		alone *record.Run
	}
	return lists.Partition(set.LeftOut(), func(r *record.Run) identity {
		if r.Run == "" {
			return identity{alone: r}
		}
		return identity{name: r.Run}
	})
}

func leftOutCounts(set *dataset.Set) string {
	var parts []string
	if n := len(failedRuns(set)); n > 0 {
		parts = append(parts, phrase.Count(n, "failed run"))
	}
	if n := len(set.Problems); n > 0 {
		parts = append(parts, phrase.Count(n, "unusable file")+phrase.Verb(n, " or line", " or lines"))
	}
	return strings.Join(parts, " and ")
}

func place(name string) document.Line {
	return document.Line{{Text: cmp.Or(name, "(no source)"), Style: document.Code}}
}

// failedPlace names the file of a run, or its folder if it has several.
func failedPlace(parts []*record.Run) string {
	if dir := parts[0].Meta.Get("dir"); parts[0].Format == "nixl" && !dir.Absent() {
		return dir.String()
	}
	return parts[0].Source
}

func leftOut(set *dataset.Set) (d document.Document) {
	var problems, failures []document.Line
	for _, problem := range set.Problems {
		problems = append(problems, place(problem.Place()).Then(": %s", phrase.Sentence(problem.Message)))
	}
	for _, same := range lists.Partition(failedRuns(set), func(r []*record.Run) string { return r[0].Source + "\x00" + r[0].Reason }) {
		run, what := same[0][0], "Failed run"
		if len(same) > 1 {
			what = phrase.Count(len(same), "failed run")
		}
		line := append(document.Say("%s in ", what), place(failedPlace(same[0]))...)
		if key := cmp.Or(run.Axis, "name"); len(same[0]) == 1 && !run.Config.Get(key).Absent() {
			line = line.Then(" (%s %s)", key, phrase.List(distinct(same, func(r []*record.Run) string { return r[0].Config.Get(key).String() }), 4))
		}
		failures = append(failures, line.Then(": %s", phrase.Sentence(cmp.Or(run.Reason, "its status is "+run.Status))))
	}
	items := append(append(capped(problems, maxLeftOut), capped(failures, maxLeftOut)...), capped(dropped(set.Stats), maxLeftOut)...)
	if len(items) > 0 {
		d.Heading(2, "What was left out")
		d.List(items)
	}
	return d
}

// dropped tells each run that was left out on request once, however many metrics it had.
func dropped(all []*record.Stat) []document.Line {
	type loss struct {
		record.Dropped
		stat *record.Stat
	}
	var losses []loss
	for _, s := range all {
		for _, d := range s.Dropped {
			losses = append(losses, loss{d, s})
		}
	}
	return each(lists.Partition(losses, func(l loss) string {
		if l.Source == "" {
			return l.Reason + settings.Key(l.stat.Config)
		}
		return l.Reason + l.Source
	}), func(same []loss) document.Line {
		flag, note, _ := strings.Cut(same[0].Reason, ",")
		line := document.Say("Dropped by `%s`%s: ", flag, note)
		if len(same) <= 3 {
			line = line.Then("%s", phrase.List(each(same, func(l loss) string { return l.stat.Metric + " " + show(l.Value, l.stat.Unit, l.stat.Unit) }), 3))
		} else {
			line = line.Then("%d values of %s", len(same), phrase.List(distinct(same, func(l loss) string { return l.stat.Metric }), 3))
		}
		if same[0].Source == "" {
			return line.Then(", in %s.", settings.Describe(same[0].stat.Config))
		}
		return append(line.Then(", from "), place(same[0].Source)...).Then(".")
	})
}
