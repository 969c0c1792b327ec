package nixl

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// emit sends on the folder's problems, and a run for each measurement in the given logs.
func (f *folder) emit(in *scan.Input, logs []*nodeLog) {
	for _, problem := range f.unreadable {
		in.Sink.Record(problem)
	}

	common := f.commonRun()
	emitted := 0
	for _, log := range logs {
		emitted += log.emit(in, common)
	}

	// A run that failed before it measured anything must still reach the report.
	if emitted == 0 && common.Failed() {
		emitRun(in, in.File, &common)
	}
}

// emit sends on the log's measurements, each as a copy of the common run, and returns their number.
func (l *nodeLog) emit(in *scan.Input, common record.Run) int {
	count := 0
	rounds := roundCounter{}
	for _, e := range l.events {
		switch e.kind {
		case badSample:
			in.Sink.Record(&record.Problem{Source: l.file.Name, Line: e.line, Message: e.message})
		case unreadResult:
			in.Sink.Record(unreadProblem(l.file, e))
		case measured:
			count++
			run := common
			run.Run = rounds.runID(common.Run, &e.sample)
			run.Seq = count
			run.Config = slices.Clone(common.Config)
			run.Config.Set("node", wholeNumber(l.node))
			e.sample.addTo(&run)
			emitRun(in, l.file, &run)
		}
	}
	return count
}

// commonRun returns what all the records of the folder share.
func (f *folder) commonRun() record.Run {
	run := record.Run{Meta: f.description.settings()}
	run.Roles = rolesOfSettings(run.Meta)
	run.Config.Set("case", record.Text(f.caseName()))
	run.Config.Set("nodes", wholeNumber(f.nodeCount()))
	if f.description.Step > 0 {
		f.addSweep(&run)
	}

	if f.description.Name != "" {
		run.Meta.Set("iteration", wholeNumber(f.description.Iteration))
	}
	run.Meta.Set("slurm_job", f.job.ID.Value)
	if start, ok := parse.Time(f.job.Start.String()); ok {
		run.Time = parse.Stamp(start)
	}
	run.Run = f.runID(run.Time)

	verdict := f.verdict()
	if verdict.Failed() {
		scan.Fail(&run, "%s", verdict.summary())
	}
	return run
}

// rolesOfSettings declares the benchmark's arguments and environment, less what only names a run.
func rolesOfSettings(settings record.Fields) record.Roles {
	var roles record.Roles
	for _, field := range settings {
		if !scan.NamesRun(field.Key, field.Value.String()) {
			roles.Set(field.Key, record.RoleSetting)
		}
	}
	return roles
}

// addSweep moves the settings that the sweep varies from meta to config, so
// that its steps are not taken for repeats. If none varies, the step's number serves.
func (f *folder) addSweep(run *record.Run) {
	swept := sweptKeys(f.origin)
	if len(swept) == 0 {
		run.Config.Set("step", wholeNumber(f.description.Step))
		return
	}

	for _, key := range swept {
		run.Config.Set(key, run.Meta.Get(key))
	}
	run.Meta = run.Meta.Without(swept...)
}

// runID names the run by its Slurm job where it can, so that a copy of the
// folder is known as the same run. The first measurement of each log tells
// apart the runs that agree in all else.
func (f *folder) runID(start string) string {
	place := f.origin.Dir()
	if !f.job.ID.Absent() {
		place = fmt.Sprint(f.job.ID, f.description.Name, f.description.Iteration, f.description.Step)
	}

	parts := []string{place, start}
	for _, log := range f.logs {
		first := slices.IndexFunc(log.events, func(e event) bool { return e.kind == measured })
		if first >= 0 {
			parts = append(parts, log.events[first].sample.fingerprint())
		}
	}
	return scan.ID(parts...)
}

func wholeNumber(n int) record.Value {
	return record.Number(float64(n))
}
