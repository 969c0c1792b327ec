package nixl

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// faultsOf returns all that is wrong with a run. The list is never nil, so that JSON has [] for a sound run.
func faultsOf(f *folder) []*record.Problem {
	j := &judge{
		folder:   f,
		faults:   append([]*record.Problem{}, f.unreadable...),
		told:     map[string]bool{},
		progress: map[rankInPhase]*progress{},
	}
	for _, log := range f.logs {
		for _, e := range log.events {
			j.follow(log.file.Name, e)
		}
	}

	j.checkJob()
	j.checkLogsArePresent()
	if f.plan == nil {
		j.checkMeasuredPhases()
	} else {
		j.checkPlannedPhases()
	}
	if !j.anyMeasured {
		j.fail(f.origin.Dir(), 0, "no log holds a measurement")
	}
	return j.faults
}

// A judge gathers what the logs say of each rank in each phase, and holds that against the plan.
type judge struct {
	*folder
	faults []*record.Problem
	// told holds the messages among the faults.
	told        map[string]bool
	progress    map[rankInPhase]*progress
	anyMeasured bool
}

// A rankInPhase is one rank during one phase.
type rankInPhase struct{ rank, phase int }

// A progress is how far one rank came in one phase.
type progress struct {
	// source and line are where the rank first spoke in the phase.
	source string
	line   int

	measured bool
	ended    bool
}

// fail adds a fault, unless it has been told: every survivor reports the same loss.
func (j *judge) fail(source string, line int, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if j.told[message] {
		return
	}
	j.told[message] = true
	j.faults = append(j.faults, &record.Problem{Source: source, Line: line, Message: message})
}

// progressOf returns the progress of the event's rank in its phase, which it starts if there is none.
func (j *judge) progressOf(source string, e event) *progress {
	key := rankInPhase{rank: e.rank, phase: e.phase}
	if j.progress[key] == nil {
		j.progress[key] = &progress{source: source, line: e.line}
	}
	return j.progress[key]
}

// follow takes the next event of the log that is named source.
func (j *judge) follow(source string, e event) {
	switch e.kind {
	case phaseStarted:
		j.progressOf(source, e)
	case measured:
		j.anyMeasured = true
		p := j.progressOf(source, e)
		p.measured = p.measured || e.sample.hasBandwidth
	case phaseEnded:
		j.progressOf(source, e).ended = true
	case selfKilled:
		j.followKill(source, e)
	case ranksLost:
		j.followLoss(source, e)
	case fatalLine, badSample:
		mayBePlanned := j.plan.KillCount() > 0 && e.reportsKill()
		if !mayBePlanned {
			j.fail(source, e.line, "%s", e.message)
		}
	}
}

func (j *judge) followKill(source string, e event) {
	if j.plan == nil {
		// The kill may well be a planned one, so nothing more is asked of the rank.
		p := j.progressOf(source, e)
		p.measured = true
		p.ended = true
		return
	}

	if !j.plan.Kills(e.phase, e.rank) {
		j.fail(source, e.line, "rank %d killed itself in phase %d, which the plan does not ask for", e.rank, e.phase)
	}
}

func (j *judge) followLoss(source string, e event) {
	if j.plan == nil {
		return
	}
	for _, rank := range e.lost {
		if !j.plan.Kills(e.phase, rank) {
			j.fail(source, e.line, "rank %d was lost in phase %d, which the plan does not ask for", rank, e.phase)
		}
	}
}

// checkJob asks that Slurm's job completed, if the folder tells of it.
func (j *judge) checkJob() {
	file := j.origin.Sibling(jobName)
	if file == nil {
		return
	}

	switch {
	case j.job.State != "" && j.job.State != "COMPLETED":
		j.fail(file.Name, lineOfKey(j.jobText, "state"), "Slurm's state is %s", j.job.State)
	case j.job.ExitCode != "" && j.job.ExitCode != "0:0":
		j.fail(file.Name, lineOfKey(j.jobText, "exit_code"), "the job's exit code is %s", j.job.ExitCode)
	}
}

// checkLogsArePresent asks for a log only of the nodes that the plan needs. A job may have had more.
func (j *judge) checkLogsArePresent() {
	needed := 1
	perNode, ok := j.description.Definition.Args["num_processes_per_node"].Float()
	if ok && perNode >= 1 {
		needed = max(1, j.plan.NodesNeeded(int(perNode)))
	}

	for node := range needed {
		hasLog := slices.ContainsFunc(j.logs, func(log *nodeLog) bool { return log.node == node })
		if !hasLog {
			j.fail(path.Join(j.origin.Dir(), nodeLogName(node)), 0, "the log of node %d is missing", node)
		}
	}
}

// checkPlannedPhases asks that every rank did what the plan says, in every phase.
func (j *judge) checkPlannedPhases() {
	planSource := j.origin.Name
	if file := j.origin.Sibling(planName); file != nil {
		planSource = file.Name
	}

	for phase := range j.plan {
		j.checkActiveRanks(planSource, phase)
		j.checkKilledRanks(phase)
	}
}

// maxRanksNamed bounds the ranks that one message lists.
const maxRanksNamed = 8

func (j *judge) checkActiveRanks(planSource string, phase int) {
	active := j.plan.Active(phase)
	var silent []int
	for _, rank := range active {
		key := rankInPhase{rank: rank, phase: phase}
		if j.progress[key] == nil {
			silent = append(silent, rank)
		} else {
			j.checkFinished(key)
		}
	}
	if len(silent) == 0 {
		return
	}

	if len(silent) == len(active) {
		j.fail(planSource, 0, "phase %d never ran", phase)
		return
	}
	noun := phrase.Verb(len(silent), "rank", "ranks")
	ranks := phrase.List(lists.Map(silent, strconv.Itoa), maxRanksNamed)
	j.fail(planSource, 0, "%s %s did not report in phase %d", noun, ranks, phase)
}

func (j *judge) checkKilledRanks(phase int) {
	for _, rank := range j.plan.Killed(phase) {
		p := j.progress[rankInPhase{rank: rank, phase: phase}]
		if p != nil && p.ended {
			j.fail(p.source, p.line, "rank %d outlived its planned kill in phase %d", rank, phase)
		}
	}
}

// checkMeasuredPhases asks what can be asked without a plan: that whoever measured in a phase also ended it.
func (j *judge) checkMeasuredPhases() {
	for _, log := range j.logs {
		for _, e := range log.events {
			if e.kind == measured && e.phase != noPhase {
				j.checkFinished(rankInPhase{rank: e.rank, phase: e.phase})
			}
		}
	}
}

// checkFinished asks that a rank which started a phase has both a measurement and an end in it.
func (j *judge) checkFinished(key rankInPhase) {
	p := j.progress[key]

	var lacks []string
	if !p.measured {
		lacks = append(lacks, "no finite measurement")
	}
	if !p.ended {
		lacks = append(lacks, "no end")
	}
	if len(lacks) > 0 {
		lacking := strings.Join(lacks, " and ")
		j.fail(p.source, p.line, "rank %d started phase %d, but has %s", key.rank, key.phase, lacking)
	}
}
