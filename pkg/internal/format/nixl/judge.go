package nixl

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// faultsOf returns all that is wrong with a run. The list is never nil, so that JSON has [] for a sound run.
func faultsOf(f *folder) []*record.Problem {
	j := &judge{
		folder: f,
		faults: append([]*record.Problem{}, f.unreadable...),
		told:   map[string]bool{},
		phases: newPhaseTracker(),
	}
	for _, log := range f.logs {
		for _, e := range log.events {
			j.phases.follow(log.file.Name, e)
		}
	}
	for _, log := range f.logs {
		for _, e := range log.events {
			j.follow(log.file.Name, e)
		}
	}

	j.checkJob()
	j.checkLogsArePresent()
	j.checkPlannedPhases()
	j.checkStartedPhases()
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
	phases      *phaseTracker
	anyMeasured bool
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

// follow takes the next event of the log that is named source.
func (j *judge) follow(source string, e event) {
	switch e.kind {
	case measured:
		j.anyMeasured = true
	case selfKilled:
		j.followKill(source, e)
	case ranksLost:
		j.followLoss(source, e)
	case fatalLine, badSample:
		if !j.expectsKill() || !e.reportsKill() {
			j.fail(source, e.line, "%s", e.message)
		}
	}
}

// expectsKill goes by the plan, and without one by the ranks' own word.
func (j *judge) expectsKill() bool {
	if j.plan == nil {
		return j.phases.sawKill
	}
	return j.plan.KillCount() > 0
}

func (j *judge) followKill(source string, e event) {
	if j.plan != nil && !j.plan.Kills(e.phase, e.rank) {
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
	case j.job.hasBadState():
		j.fail(file.Name, lineOfKey(j.jobText, "state"), "Slurm's state is %s", j.job.State)
	case j.job.hasBadExitCode():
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
		p := j.phases.latest[rankInPhase{rank: rank, phase: phase}]
		if p == nil {
			silent = append(silent, rank)
		} else {
			j.checkFinished(p)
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
		p := j.phases.latest[rankInPhase{rank: rank, phase: phase}]
		if p != nil && p.ended {
			j.fail(p.source, p.line, "rank %d outlived its planned kill in phase %d", rank, phase)
		}
	}
}

// checkStartedPhases asks what can be asked without a plan: that whoever started a phase also finished it.
func (j *judge) checkStartedPhases() {
	for _, p := range j.phases.unfinished() {
		if !j.letsGo(p) {
			j.checkFinished(p)
		}
	}
}

// letsGo reports whether the plan kills or removes a rank in a phase, which its log need not say.
func (j *judge) letsGo(p *progress) bool {
	return p.phase < len(j.plan) && !slices.Contains(j.plan.Active(p.phase), p.rank)
}

// checkFinished asks that a rank which started a phase has both a measurement and an end in it.
func (j *judge) checkFinished(p *progress) {
	if lacks := p.lacks(); lacks != "" {
		j.fail(p.source, p.line, "rank %d started phase %d, but has %s", p.rank, p.phase, lacks)
	}
}
