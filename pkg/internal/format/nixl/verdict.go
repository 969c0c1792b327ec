package nixl

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// A Verdict says whether a run can be trusted.
type Verdict struct {
	Run     string `json:"run"`
	Case    string `json:"case,omitempty"`
	Verdict string `json:"verdict"`
	// Reasons are all that is wrong; a run with none passes.
	Reasons []*record.Problem `json:"reasons"`
}

// A judge gathers what the logs say of each rank in each phase.
type judge struct {
	*folder
	reasons  []*record.Problem
	progress map[[2]int]*progress
	told     map[string]bool
}

type progress struct {
	// source and line are where the rank started the phase.
	source         string
	line           int
	sampled, ended bool
}

func (j *judge) fail(source string, line int, format string, args ...any) {
	// Every survivor reports the same loss.
	if message := fmt.Sprintf(format, args...); !j.told[message] {
		j.told[message] = true
		j.reasons = append(j.reasons, &record.Problem{Source: source, Line: line, Message: message})
	}
}

func (f *folder) verdict() Verdict {
	j := &judge{folder: f, reasons: append([]*record.Problem{}, f.unreadable...), progress: map[[2]int]*progress{}, told: map[string]bool{}}
	samples := 0
	for _, log := range f.logs {
		for _, e := range log.events {
			if j.follow(log, e); e.kind == measured {
				samples++
			}
		}
	}
	j.checkJob()
	j.checkLogs()
	if j.checkPhases(); samples == 0 {
		j.fail(f.anchor.Dir(), 0, "no log holds a measurement")
	}
	v := Verdict{Run: f.anchor.Dir(), Case: f.caseName(), Verdict: "pass", Reasons: j.reasons}
	if len(v.Reasons) > 0 {
		v.Verdict = "fail"
	}
	return v
}

// killNoise is what srun says of a task that sent itself SIGTERM.
var killNoise = regexp.MustCompile(`srun: error: .*: tasks? [\d,-]+: (?:Terminated|Exited with exit code 143)$`)

func (j *judge) follow(log *nodeLog, e event) {
	at := func() *progress {
		key := [2]int{e.phase, e.rank}
		if j.progress[key] == nil {
			j.progress[key] = &progress{source: log.file.Name, line: e.line}
		}
		return j.progress[key]
	}
	switch e.kind {
	case measured:
		at().sampled = at().sampled || e.sample.throughput
	case phaseStarted:
		at()
	case phaseEnded:
		at().ended = true
	case selfKilled:
		if j.plan == nil {
			at().sampled, at().ended = true, true
		} else if !j.plan.Kills(e.phase, e.rank) {
			j.fail(log.file.Name, e.line, "rank %d killed itself in phase %d, which the plan does not ask for", e.rank, e.phase)
		}
	case failuresDetected:
		for _, lost := range e.lost {
			if j.plan != nil && !j.plan.Kills(e.phase, lost) {
				j.fail(log.file.Name, e.line, "rank %d was lost in phase %d, which the plan does not ask for", lost, e.phase)
			}
		}
	case fatalText, badSample:
		if j.plan.KillCount() == 0 || !killNoise.MatchString(e.message) {
			j.fail(log.file.Name, e.line, "%s", e.message)
		}
	}
}

func (j *judge) checkJob() {
	file := j.anchor.Sibling(jobName)
	switch {
	case file == nil:
	case j.job.State != "" && j.job.State != "COMPLETED":
		j.fail(file.Name, lineOfKey(j.jobText, "state"), "Slurm's state is %s", j.job.State)
	case j.job.ExitCode != "" && j.job.ExitCode != "0:0":
		j.fail(file.Name, lineOfKey(j.jobText, "exit_code"), "the job's exit code is %s", j.job.ExitCode)
	}
}

// checkLogs expects a log only of the nodes that the plan needs.
func (j *judge) checkLogs() {
	needed := 1
	if perNode, ok := j.about.Definition.Args["num_processes_per_node"].Float(); ok && perNode >= 1 {
		needed = max(1, (j.plan.Workers()+int(perNode)-1)/int(perNode))
	}
	for node := range needed {
		if !slices.ContainsFunc(j.logs, func(log *nodeLog) bool { return log.node == node }) {
			j.fail(path.Join(j.anchor.Dir(), fmt.Sprintf("nixl-ep-node-%d.log", node)), 0, "the log of node %d is missing", node)
		}
	}
}

func ranksAre(ranks []int, singular, plural string) string {
	names := make([]string, len(ranks))
	for i, rank := range ranks {
		names[i] = strconv.Itoa(rank)
	}
	return phrase.Verb(len(ranks), "rank ", "ranks ") + phrase.List(names, 8) + " " + phrase.Verb(len(ranks), singular, plural)
}

func (j *judge) checkPhases() {
	if j.plan == nil {
		j.checkStartedPhases()
		return
	}
	planSource := j.anchor.Name
	if file := j.anchor.Sibling(planName); file != nil {
		planSource = file.Name
	}
	for phase, ranks := range j.plan {
		var absent []int
		for _, rank := range j.plan.Active(phase) {
			if p := j.progress[[2]int{phase, rank}]; p == nil {
				absent = append(absent, rank)
			} else {
				j.checkRank(phase, rank, p)
			}
		}
		if len(absent) > 0 && len(absent) == len(j.plan.Active(phase)) {
			j.fail(planSource, 0, "phase %d never ran", phase)
		} else if len(absent) > 0 {
			j.fail(planSource, 0, "%s not report in phase %d", ranksAre(absent, "did", "did"), phase)
		}
		for _, rank := range ranks {
			if p := j.progress[[2]int{phase, -rank}]; rank < 0 && p != nil && p.ended {
				j.fail(p.source, p.line, "rank %d outlived its planned kill in phase %d", -rank, phase)
			}
		}
	}
}

func (j *judge) checkRank(phase, rank int, p *progress) {
	var lacks []string
	if !p.sampled {
		lacks = append(lacks, "no finite measurement")
	}
	if !p.ended {
		lacks = append(lacks, "no end")
	}
	if len(lacks) > 0 {
		j.fail(p.source, p.line, "rank %d started phase %d, but has %s", rank, phase, strings.Join(lacks, " and "))
	}
}

// checkStartedPhases is what can be asked without a plan: that whoever measured a phase also ended it.
func (j *judge) checkStartedPhases() {
	for _, log := range j.logs {
		for _, e := range log.events {
			if e.kind == measured && e.phase != noPhase {
				j.checkRank(e.phase, e.rank, j.progress[[2]int{e.phase, e.rank}])
			}
		}
	}
}

// summary words the reasons for a run record.
func (v Verdict) summary() string {
	var parts []string
	for _, reason := range v.Reasons[:min(len(v.Reasons), 3)] {
		brief := *reason
		brief.Source = path.Base(brief.Source)
		parts = append(parts, brief.Error())
	}
	if rest := len(v.Reasons) - len(parts); rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more, which `bx-nixl check` lists", rest))
	}
	return strings.Join(parts, "; ")
}
