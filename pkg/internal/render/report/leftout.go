package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxLeftOut is how many items are listed of each sort: problems, failed runs and dropped values.
const maxLeftOut = 100

// leftOut lists all that is in no figure of the report. It is empty if there is nothing.
func leftOut(set *dataset.Set) document.Document {
	items := slices.Concat(
		capped(lists.Map(set.Problems, problemLine), maxLeftOut),
		capped(failureLines(failedRuns(set)), maxLeftOut),
		capped(droppedLines(set.Stats), maxLeftOut),
	)
	if len(items) == 0 {
		return nil
	}

	var doc document.Document
	doc.Heading(2, "What was left out")
	doc.List(items)
	return doc
}

// leftOutCounts gives a phrase such as "2 failed runs and 1 unusable file or line", or "" if there are none.
func leftOutCounts(set *dataset.Set) string {
	var parts []string

	failed := len(failedRuns(set))
	if failed > 0 {
		parts = append(parts, phrase.Count(failed, "failed run"))
	}

	skipped := len(lists.Filter(set.Problems, func(problem *record.Problem) bool { return problem.Skipped }))
	if skipped > 0 {
		parts = append(parts, phrase.Count(skipped, "skipped file"))
	}

	problems := len(set.Problems) - skipped
	if problems > 0 {
		parts = append(parts, phrase.Count(problems, "unusable file")+" or "+phrase.Verb(problems, "line", "lines"))
	}

	dropped := 0
	for _, stat := range set.Stats {
		dropped += len(stat.Dropped)
	}
	if dropped > 0 {
		parts = append(parts, phrase.Count(dropped, "dropped value"))
	}
	return phrase.List(parts, len(parts))
}

func problemLine(problem *record.Problem) document.Line {
	return pathLine(problem.Place()).Then(": %s", phrase.Sentence(problem.Message))
}

// A failedRun is one run that failed. It may have left several records, such as one for each rank.
type failedRun struct {
	// Run is the first of its records.
	*record.Run
	records int
}

// failedRuns gathers the records that name the same run. A record that names none is a run of its own.
func failedRuns(set *dataset.Set) []failedRun {
	type identity struct {
		name    string
		unnamed *record.Run
	}
	runs := lists.Partition(set.LeftOut(), func(run *record.Run) identity {
		if run.Run == "" {
			return identity{unnamed: run}
		}
		return identity{name: run.Run}
	})

	return lists.Map(runs, func(records []*record.Run) failedRun {
		return failedRun{Run: records[0], records: len(records)}
	})
}

// failureLines tells the runs of one file that failed for one reason together.
func failureLines(runs []failedRun) []document.Line {
	alike := lists.Partition(runs, func(run failedRun) string { return run.Source + "\x00" + run.Reason })
	return lists.Map(alike, failureLine)
}

func failureLine(same []failedRun) document.Line {
	first := same[0]
	subject := "Failed run"
	if len(same) > 1 {
		subject = phrase.Count(len(same), "failed run")
	}

	place := cmp.Or(first.Folder, first.Source)
	line := append(document.Say("%s in ", subject), pathLine(place)...)

	// Within a file, runs are told apart by their place on the axis, or else by the benchmark's name.
	key := cmp.Or(first.Axis, settings.NameKey)
	if first.records == 1 && !first.Config.Get(key).Absent() {
		values := distinctNames(same, func(run failedRun) string { return run.Config.Get(key).String() })
		line = line.Then(" (%s %s)", key, phrase.List(values, maxValuesListed))
	}

	reason := cmp.Or(first.Reason, "its status is "+first.Status)
	return line.Then(": %s", phrase.Sentence(reason))
}

// A droppedValue is a value that the user asked to leave out of a stat.
type droppedValue struct {
	record.Dropped
	stat *record.Stat
}

// A dropping is one option's removal of one run, whatever the metric.
type dropping struct {
	option, note string
	// A run is known by its file, or by its configuration if it has no file.
	source, config string
}

func (d droppedValue) dropping() dropping {
	key := dropping{option: d.Option, note: d.Note, source: d.Source}
	if d.Source == "" {
		key.config = settings.Key(d.stat.Config)
	}
	return key
}

// droppedLines tells each run that was left out on request once, however many metrics it had.
func droppedLines(all []*record.Stat) []document.Line {
	var values []droppedValue
	for _, stat := range all {
		for _, dropped := range stat.Dropped {
			values = append(values, droppedValue{Dropped: dropped, stat: stat})
		}
	}
	return lists.Map(lists.Partition(values, droppedValue.dropping), droppedLine)
}

func droppedLine(same []droppedValue) document.Line {
	first := same[0]
	note := ""
	if first.Note != "" {
		note = " " + first.Note
	}
	line := document.Say("Dropped by `%s`%s: ", first.Option, note)

	if len(same) <= maxNamesListed {
		line = line.Then("%s", phrase.List(lists.Map(same, droppedValue.describe), maxNamesListed))
	} else {
		metrics := distinctNames(same, func(value droppedValue) string { return value.stat.Metric })
		line = line.Then("%d values of %s", len(same), phrase.List(metrics, maxNamesListed))
	}

	if first.Source == "" {
		return line.Then(", in %s.", settings.Describe(first.stat.Config))
	}
	line = append(line.Then(", from "), pathLine(first.Source)...)
	return line.Then(".")
}

// describe gives the metric and the value, as in "latency 12.0 ms".
func (d droppedValue) describe() string {
	return d.stat.Metric + " " + quantity(d.Value, d.stat.Unit, d.stat.Unit)
}
