package powersched

import (
	"cmp"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// emit sends on a run for each episode. The evaluation must have one.
func (ev *evaluation) emit(in *scan.Input, scope Scope) error {
	if scope == Detect {
		detected, err := ev.detectScope()
		if err != nil {
			return err
		}
		scope = detected
	}

	if ev.lastNumber < ev.announced {
		last := ev.episodes[len(ev.episodes)-1]
		in.Problem(last.line, "the log ends after episode %d of %d", ev.lastNumber, ev.announced)
	}

	for i, e := range ev.episodes {
		own := ownFigures{episode: e}
		if scope == Cumulative && e.number > 1 {
			own.before = ev.episodeBefore(in, i)
		}

		run := newRun(in, e)
		addMainMetrics(run, own)
		addDetailMetrics(run, own, ev)
		addExtraMetrics(run, own)
		if scope == Cumulative {
			flagRunningRatios(run)
		} else {
			addOtherFields(run, e)
		}
		for _, weight := range ev.weights {
			run.KeepSetting(weight.Key, weight.Value)
		}
		in.EmitDraft(run)

		// Emitting clears the axis if neither the file's name nor the user gave it a value.
		if run.Axis == "" {
			in.Sink.Note(in.File.Name +
				": the file's name gives no lambda, as lambda_2000.log would; give --set lambda=N")
		}
	}
	return nil
}

// episodeBefore returns the episode that ran before the one at index i. If the
// log lacks it, that is a problem, and the result has no figures.
func (ev *evaluation) episodeBefore(in *scan.Input, i int) *episode {
	e := ev.episodes[i]
	wanted := e.number - 1
	if i > 0 && ev.episodes[i-1].number == wanted {
		return ev.episodes[i-1]
	}

	in.Problem(e.line,
		"episode %d is missing, so this one's savings and completion cannot be told from the running totals", wanted)
	return &episode{}
}

// loadsInName find the arrival rate, or the scale of a replayed workload, which a log
// tells only by its name. The simulator's scripts write 0.5 as 0p5.
var loadsInName = []struct {
	key     string
	pattern parse.Pattern
}{
	{key: "lambda", pattern: parse.NewPattern(`(?i)lambda[_=-]?(\d+(?:[.p]\d+)?)`)},
	{key: "scale", pattern: parse.NewPattern(`(?i)scale[_=-]?(\d+(?:[.p]\d+)?)`)},
}

// addLoads gives a run the loads in a file's name. The first is its axis.
func addLoads(run *scan.Draft, name string) {
	for _, load := range loadsInName {
		run.Roles.Set(load.key, record.RoleLoad)

		parts := load.pattern().FindStringSubmatch(name)
		if parts == nil {
			continue
		}
		digits := strings.Replace(strings.ToLower(parts[1]), "p", ".", 1)
		run.Config.Set(load.key, record.Number(parseNumber(digits)))
		run.Axis = cmp.Or(run.Axis, load.key)
	}

	// The user may still give a lambda.
	run.Axis = cmp.Or(run.Axis, "lambda")
}

// newRun returns an episode's run, as yet without metrics.
func newRun(in *scan.Input, e *episode) *scan.Draft {
	run := in.NewDraft()
	run.InOrder = true

	file := in.File
	if !file.IsPipe() {
		run.Config.Set("sweep", record.Text(sweepOf(file)))
		run.Roles.Set("sweep", record.RolePath)
	}
	addLoads(run, file.Base())

	run.Meta.Set("episode", record.Number(float64(e.number)))
	run.Roles.Set("episode", record.RolePerRun)
	return run
}

// sweepOf returns the path of the sweep that a log is part of. That is the
// log's folder, or the one above if the folder is named logs.
func sweepOf(file *source.File) string {
	dir := strings.TrimSuffix(file.Dir(), "/logs")
	dir = strings.TrimSuffix(dir, "!logs") // at the top of an archive
	if dir == "logs" {
		return "."
	}
	return dir
}
