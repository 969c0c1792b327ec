// Package gpu reads the logs of communication benchmarks for GPUs and MPI:
// nccl-tests, nixlbench, OSU and ucx_perftest. Each prints its settings and then a
// table, and each row becomes a run whose axis is the size of a message. Start with
// the launch type in this file, which they share, and then read osu.go.
package gpu

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// crashMessage finds what launchers, Slurm, the shell and UCX print when a process ends before its time.
var crashMessage = parse.NewPattern(`(?:mpirun|mpiexec|prterun) (?:noticed|detected|has exited)|` +
	`MPI_ABORT was invoked|An error occurred in MPI_|Fatal error in P?MPI_|BAD TERMINATION|srun: error:|` +
	`\*\*\* (?:JOB|STEP) .* CANCELLED|Segmentation fault|Caught signal|\(core dumped\)|UCX +(?:ERROR|FATAL)`)

// A launch is one start of a benchmark, of which a log may hold several. Its runs
// are held back until it ends, since a failure at the end spoils them all.
type launch struct {
	in *scan.Input
	// config is what all its runs share, and settings are those that go to their meta.
	config   record.Fields
	settings record.Fields
	runs     []*scan.Draft
	// failure is the first sign that it failed, or "".
	failure string
}

// fail keeps the first reason, as later ones mostly follow from it.
func (l *launch) fail(reason string) { l.failure = cmp.Or(l.failure, strings.TrimSpace(reason)) }

// newRun adds a run with the launch's config.
func (l *launch) newRun() *scan.Draft {
	run := l.in.NewDraft()
	run.InOrder = true
	run.Config = slices.Clone(l.config)
	l.runs = append(l.runs, run)
	return run
}

// emit sends on the runs. A launch without any gives one that has failed.
func (l *launch) emit() {
	if len(l.runs) == 0 {
		l.fail("the log has no results; did the benchmark finish?")
		l.newRun()
	}

	for _, run := range l.runs {
		for _, setting := range l.settings {
			run.KeepSetting(setting.Key, setting.Value)
		}
		run.Declare(record.RoleLoad, "ranks", "pairs", "window_size", "batch_size", "num_threads")
		run.Declare(record.RoleWorkload, "type", "redop", "op_type", "nodes", "buffers", "send_memory", "recv_memory")

		switch {
		case l.failure != "":
			run.Fail("%s", l.failure)
		case len(run.Metrics) == 0 && !run.Failed():
			run.Fail("the row has no measurement")
		}
		l.in.EmitDraft(run)
	}
}

// setSize makes a number of bytes the run's axis.
func setSize(run *scan.Draft, key, bytes string) {
	if bytes == "" {
		return
	}
	run.Config.Set(key, record.Infer(bytes))
	run.Axis = key
	run.Declare(record.RoleSize, key)
}

var notInKey = parse.NewPattern(`[^a-z0-9]+`)

// keyOf turns a label such as "Pure Comm." into the name of a key or a metric.
func keyOf(label string) string {
	return strings.Trim(notInKey().ReplaceAllString(strings.ToLower(label), "_"), "_")
}
