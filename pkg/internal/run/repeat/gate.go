package repeat

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/diff"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// Every look at the runs is another chance of a wrong verdict. So the gate looks only after a few
// rounds that are planned beforehand, and divides its risk equally among them. However the looks
// depend on each other, their chances then add up to no more than the whole.

const (
	// gateRisk is the most that the chance of each wrong verdict may be, over all looks.
	gateRisk = 0.05
	// firstLook is the number of rounds before the first look.
	firstLook = 3
	// roundsToShowFailure is how many rounds show that a command always fails where the base never does.
	roundsToShowFailure = 5
)

// plannedLooks returns the rounds after which a gate looks. Each is about half as
// many again as the one before, and none comes within a sixth of the last.
func plannedLooks(mostRounds int) []int {
	var looks []int
	for n := firstLook; 6*n <= 5*mostRounds; n = (3*n + 1) / 2 {
		looks = append(looks, n)
	}
	return append(looks, mostRounds)
}

// A gate stops once every metric is shown to be within the margin, or any to be beyond it.
type gate struct {
	*session
	planned []int
	// spent are the rounds after which it has looked, in this session or before.
	// A look that comes early takes the place of the next one that was planned.
	spent []int
	// latest is what the last look found.
	latest diff.Result
}

func newGate(s *session) *gate {
	g := &gate{session: s, planned: plannedLooks(s.mostRounds())}
	if s.folder != nil {
		g.spent = s.folder.state.Looks
	}
	return g
}

func (g *gate) level() float64 {
	return gateRisk / float64(len(g.planned))
}

func (g *gate) isDone(isOutOfTime bool) (bool, error) {
	rounds := g.evidence.rounds
	isFutile := g.isFutile()

	switch {
	case slices.Contains(g.spent, rounds):
		// An earlier session ended with this look. The same runs give the same answer, so it costs nothing.
	case len(g.spent) >= len(g.planned):
		return false, fmt.Errorf("%s has rounds after the gate's last look; name another folder with --out", g.Dir)
	case rounds >= g.planned[len(g.spent)] || isOutOfTime || isFutile:
		g.spent = append(g.spent, rounds)
		if err := g.folder.saveLooks(g.spent); err != nil {
			return false, err
		}
	case rounds == 1:
		// This is no look, as its verdict is dropped. It finds a misspelt metric before more time is spent.
		_, err := g.compare()
		return false, err
	default:
		return false, nil
	}

	var err error
	g.latest, err = g.compare()
	isDecided := len(g.latest.Offenders) > 0 || len(g.latest.Undecided) == 0
	return isDecided || isFutile || len(g.spent) == len(g.planned), err
}

// isFutile reports whether the gate can no longer pass, and has had its chance to fail for the same reason.
func (g *gate) isFutile() bool {
	if !g.evidence.isSpoilt() {
		return false
	}

	baseWorks := slices.ContainsFunc(g.evidence.runs, func(run *record.Run) bool {
		return dataset.Usable(run) && run.Config.Get(commandKey).String() == g.commands[0].name
	})
	return !baseWorks || g.evidence.rounds >= roundsToShowFailure
}

// compare applies the gate of bx-diff to all the rounds, at the level of one look.
func (g *gate) compare() (diff.Result, error) {
	sample, err := g.evidence.sample()
	if err != nil {
		return diff.Result{}, err
	}
	if len(sample.stats) == 0 {
		return diff.Result{Findings: diff.Findings{Undecided: []string{"no run succeeded"}}}, nil
	}

	stats, err := sample.graded()
	if err != nil {
		return diff.Result{}, err
	}
	sides, err := diff.SidesOfKey(stats, sample.leftOut, commandKey, g.commands[0].name)
	if err != nil {
		return diff.Result{}, err
	}

	options := g.Judging
	options.Metrics = g.judgedMetrics()
	options.GateLevel = g.level()
	result, err := diff.Compare(sides, options)
	result.Undecided = append(result.Undecided, g.evidence.unread()...)
	return result, err
}

// interval gives the change that may be the worst.
func (g *gate) interval() string {
	// Any error comes again at the next look, and is told then.
	result, _ := g.compare()
	diffs := lists.Filter(result.Diffs, func(d *record.Diff) bool { return d.Change != nil && d.ChangeCI != nil })
	if len(diffs) == 0 {
		return ""
	}

	byLoss := func(a, b *record.Diff) int { return cmp.Compare(dataset.Loss(a), dataset.Loss(b)) }
	worst := slices.MaxFunc(diffs, byLoss)
	return fmt.Sprintf("%s %s (%s to %s)", worst.Metric,
		phrase.Signed(*worst.Change), phrase.Signed(worst.ChangeCI.Low), phrase.Signed(worst.ChangeCI.High))
}

func (g *gate) conclude(outcome *Outcome) error {
	for _, note := range g.latest.Notes {
		g.Say("%s", note)
	}
	g.Say("judged after %s, at look %d of %d, each at the level %s%%",
		phrase.Count(g.evidence.rounds, "round"), len(g.spent), len(g.planned), phrase.Digits(100*g.level(), 2))

	// A command that fails gives no settings, so the comparison may not find the metrics that its failure concerns.
	for _, d := range g.latest.Diffs {
		if d.Gate == record.GatePass && g.evidence.isSpoilt() {
			d.Gate = record.GateInconclusive
			d.GateReason = "a run failed, or a result could not be read"
		}
	}

	outcome.Diffs = g.latest.Diffs
	outcome.Findings = g.latest.Findings
	return nil
}
