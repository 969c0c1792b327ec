package nixl

import (
	"bytes"
	"fmt"
	"slices"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Format is the format's name in run records.
const Format = "nixl"

// InFolder reports whether the file is part of a run folder.
func InFolder(file *source.File) bool { return anchorOf(file) != "" }

// Read reads a run folder for the one file that stands for it, or a loose log as its lines arrive.
func Read(in *scan.Input) error {
	in.Format = Format
	anchor := anchorOf(in.File)
	_, isLog := nodeOf(in.File.Base())
	switch {
	case anchor == "":
		return readLoose(in)
	case anchor != in.File.Base() && (!isLog || !in.File.Named):
		return scan.Companion("it describes the NIXL EP run in its folder, and is read with that")
	}
	// A log that the user named gives its own records only, but is judged with its folder.
	readFolder(in.File).emit(in, anchor == in.File.Base())
	return nil
}

func readLoose(in *scan.Input) error {
	if !in.File.IsPipe() && bytes.Count(in.Content.Head(), []byte{0}) > source.HeadSize/8 {
		return scan.NotResult("it is not text")
	}
	var id string
	var faults []event
	reported := false
	err := readLog(in.Content, in.File.Limits, func(e event) {
		if e.kind == badSample {
			reported = true
			in.Problem(e.line, "%s", e.message)
		}
		switch e.kind {
		case measured, badSample:
			if id == "" {
				id = scan.ID(in.File.Name, fmt.Sprint(e.sample.metrics))
			}
			run := &record.Run{Run: id}
			if node, ok := nodeOf(in.File.Base()); ok {
				run.Config.Set("node", record.Number(float64(node)))
			}
			// The finite rest of a bad measurement is kept, but never averaged.
			if e.sample.addTo(run); e.kind == badSample {
				scan.Fail(run, "line %d: another value of this measurement is not finite", e.line)
			}
			if len(run.Metrics) > 0 {
				emitRun(in, in.File, run)
			}
		case fatalText:
			// Without the plan, a kill may well be a planned one.
			if len(faults) == 0 && !killNoise.MatchString(e.message) {
				faults = append(faults, e)
			}
		}
	}, func() {
		if in.File.IsPipe() {
			in.Sink.Release()
		}
	})
	if err == nil && id == "" && !reported {
		return scan.NotResult("it holds no NIXL EP measurement")
	}
	for _, e := range faults {
		in.Problem(e.line, "the run may be incomplete, as %s", e.message)
	}
	return err
}

func (f *folder) emit(in *scan.Input, everyLog bool) {
	for _, problem := range f.unreadable {
		in.Sink.Record(problem)
	}
	template, emitted := f.template(), false
	for _, log := range f.logs {
		if !everyLog && log.file.Base() != in.File.Base() {
			continue
		}
		seq := 0
		for _, e := range log.events {
			if e.kind == badSample {
				in.Sink.Record(&record.Problem{Source: log.file.Name, Line: e.line, Message: e.message})
			}
			if e.kind != measured {
				continue
			}
			run := template
			seq++
			run.Seq, run.Config = seq, slices.Clone(template.Config)
			run.Config.Set("node", record.Number(float64(log.node)))
			e.sample.addTo(&run)
			emitRun(in, log.file, &run)
			emitted = true
		}
	}
	if !emitted && template.Failed() {
		emitRun(in, in.File, &template)
	}
}

// template returns what all records of the run share.
func (f *folder) template() record.Run {
	run := record.Run{Meta: f.about.settings()}
	run.Config.Set("case", record.Text(f.caseName()))
	run.Config.Set("nodes", record.Number(float64(f.nodes())))
	if f.about.Step > 0 {
		swept := sweptKeys(f.anchor)
		for _, key := range swept {
			run.Config.Set(key, run.Meta.Get(key))
		}
		if run.Meta = run.Meta.Without(swept...); len(swept) == 0 {
			run.Config.Set("step", record.Number(float64(f.about.Step)))
		}
	}
	if f.about.Name != "" {
		run.Meta.Set("iteration", record.Number(float64(f.about.Iteration)))
	}
	run.Meta.Set("slurm_job", f.job.ID.Value)
	if t, ok := parse.Time(f.job.Start.String()); ok {
		run.Time = parse.Stamp(t)
	}
	identity := []string{f.anchor.Dir(), run.Time}
	if !f.job.ID.Absent() {
		identity[0] = fmt.Sprint(f.job.ID, f.about.Name, f.about.Iteration, f.about.Step)
	}
	for _, log := range f.logs {
		if i := slices.IndexFunc(log.events, func(e event) bool { return e.kind == measured }); i >= 0 {
			identity = append(identity, fmt.Sprint(log.events[i].sample.metrics))
		}
	}
	run.Run = scan.ID(identity...)
	if verdict := f.verdict(); len(verdict.Reasons) > 0 {
		scan.Fail(&run, "%s", verdict.summary())
	}
	return run
}

// Check judges the run that a file stands for: its folder, or a log that the
// user named. It reports false for any other file.
func Check(file *source.File) (Verdict, bool) {
	anchor := anchorOf(file)
	if _, isLog := nodeOf(file.Base()); anchor != "" && (anchor == file.Base() || isLog && file.Named) {
		return readFolder(file).verdict(), true
	}
	if anchor != "" || !file.Named {
		return Verdict{}, false
	}
	f := &folder{anchor: file}
	if err := f.readLogAs(file, 0); err != nil {
		f.unreadable = append(f.unreadable, scan.ProblemOf(file.Name, err))
	}
	v := f.verdict()
	v.Run, v.Case = file.Name, ""
	return v, true
}

// emitRun sends on a run that the file holds, with what later stages need to know of its keys and its place.
func emitRun(in *scan.Input, file *source.File, run *record.Run) {
	run.Roles = rolesOf(run)
	run.Folder = file.Dir()
	in.EmitFrom(file, run)
}
