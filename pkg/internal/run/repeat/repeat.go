// Package repeat runs commands in rounds, until there are enough runs to answer a question.
//
// It takes [Options] with the commands and a rule for stopping. It gives the run
// records of each round as that ends, and at last an [Outcome]. A round runs every
// command once, in a fresh random order, and only whole rounds count.
//
// Start reading at [Run]. command.go names the commands. execute.go makes one run,
// in the place that workspace.go prepares; read.go reads its results, and failure.go
// words its failure. evidence.go gathers the rounds for the rules, which are in
// rule.go, gate.go and precision.go. folder.go saves the rounds so that they can be resumed.
package repeat

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"bx/pkg/internal/analysis/diff"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
)

// progressInterval is the least time between two updates of the status line.
const progressInterval = 200 * time.Millisecond

// An Outcome is what the rounds came to, including any that were resumed.
type Outcome struct {
	Rounds int
	// Runs counts the run records, and Failed those of them that failed.
	Runs, Failed int
	Problems     []*record.Problem
	// Diffs are those of a gate's last look.
	Diffs []*record.Diff
	// Findings say why a gate did not pass, or a precision was not reached.
	diff.Findings
}

// A session is one call of [Run].
type session struct {
	*Options
	commands []*command
	rule     rule
	evidence evidence
	// folder is nil unless the rounds are saved.
	folder *folder
	// execute runs a command once, in a round that is counted from 1.
	execute func(ctx context.Context, c *command, round int) ([]record.Record, error)

	// told holds the messages that are not to be said again.
	told map[string]bool
	// progressAt is when the status line was last updated.
	progressAt time.Time
}

// Run checks the options and makes rounds until their rule or the budget ends them. A command
// that fails gives a failed run. An error means that the rounds could not go on, as after Ctrl-C.
func Run(ctx context.Context, options Options) (Outcome, error) {
	s, err := newSession(&options)
	if err != nil {
		return Outcome{}, err
	}

	if s.Dir != "" {
		s.folder, err = openFolder(s.Dir, purposeOf(s.Options, s.commands))
		if err != nil {
			return Outcome{}, err
		}
		defer s.folder.close()
	}

	ctx, stop := runner.UntilInterrupted(ctx)
	defer stop()

	executor, err := newExecutor(s.Options, s.sayOnce)
	if err != nil {
		return Outcome{}, err
	}
	defer executor.close()
	s.execute = executor.execute

	outcome, err := s.run(ctx)
	if err != nil && ctx.Err() != nil {
		return Outcome{}, s.interruption()
	}
	return outcome, err
}

func newSession(options *Options) (*session, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	commands, err := commandsOf(options)
	if err != nil {
		return nil, err
	}
	return &session{Options: options, commands: commands, told: map[string]bool{}}, nil
}

func (s *session) run(ctx context.Context) (Outcome, error) {
	s.rule = s.newRule()

	isDone, err := s.resume()
	if err == nil && !isDone {
		err = s.makeRounds(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}

	outcome := Outcome{
		Rounds:   s.evidence.rounds,
		Runs:     len(s.evidence.runs),
		Failed:   len(s.evidence.failed),
		Problems: s.evidence.problems,
	}
	err = s.rule.conclude(&outcome)
	return outcome, err
}

// resume takes up the saved rounds, and reports whether they are enough.
func (s *session) resume() (isDone bool, err error) {
	if s.folder == nil || len(s.folder.rounds) == 0 {
		return false, nil
	}

	for _, records := range s.folder.rounds {
		if err := s.count(records); err != nil {
			return false, err
		}
	}
	isDone, err = s.rule.isDone(false)
	if err != nil {
		return false, err
	}

	saved := phrase.Count(s.evidence.rounds, "round")
	if isDone {
		s.Say("nothing was run, as %s is finished, with %s; to measure anew, name another folder", s.Dir, saved)
	} else {
		s.Say("resuming after the %s in %s", saved, s.Dir)
	}
	return isDone, nil
}

// makeRounds makes at least one round, and more until the rule is met or the budget is spent.
func (s *session) makeRounds(ctx context.Context) error {
	deadline := time.Now().Add(s.Budget)
	if err := s.warmUp(ctx); err != nil {
		return err
	}

	start := time.Now()
	for made := 1; ; made++ {
		s.showProgress()
		if err := s.makeRound(ctx); err != nil {
			return err
		}

		// A round is not cut short, so none is begun that would likely end too late.
		pace := time.Since(start) / time.Duration(made)
		isOutOfTime := s.Budget > 0 && time.Until(deadline) < pace

		isDone, err := s.rule.isDone(isOutOfTime)
		if err != nil || isDone {
			return err
		}
		if isOutOfTime {
			s.Say("the budget of %s has no room for round %d", s.Budget, s.evidence.rounds+1)
			return nil
		}
	}
}

// warmUp makes the rounds that are not counted.
func (s *session) warmUp(ctx context.Context) error {
	for i := range s.Warmup {
		if s.isProgressDue() {
			s.Progress(fmt.Sprintf("warm-up %d of %d", i+1, s.Warmup))
		}

		for _, c := range s.commands {
			records, err := s.execute(ctx, c, warmUpRound)
			if err != nil {
				return err
			}
			s.tellTrouble(records, "in the warm-up, ")
		}
	}
	return nil
}

// makeRound runs every command once. Its records are held until all have run, since
// those of a round that is interrupted would give one command more runs than another.
func (s *session) makeRound(ctx context.Context) error {
	round := s.evidence.rounds + 1
	if err := s.folder.clearOutputs(round); err != nil {
		return err
	}

	var records []record.Record
	for _, c := range s.orderOf(round) {
		made, err := s.execute(ctx, c, round)
		if err != nil {
			return err
		}
		s.tellTrouble(made, "")
		records = append(records, made...)
	}

	if err := s.folder.saveRound(round, records); err != nil {
		return err
	}
	return s.count(records)
}

// orderOf returns the commands in the order of a round, which depends on nothing but the seed and its number.
func (s *session) orderOf(round int) []*command {
	order := slices.Clone(s.commands)
	random := rand.New(rand.NewPCG(uint64(s.Seed), uint64(round)))
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// count adds a whole round to the evidence, and passes it on.
func (s *session) count(records []record.Record) error {
	s.tellTrouble(records, "")
	s.evidence.add(records)
	return s.Emit(records)
}

// tellTrouble tells of each failure and problem that is news.
func (s *session) tellTrouble(records []record.Record, prefix string) {
	for _, rec := range records {
		switch rec := rec.(type) {
		case *record.Problem:
			s.sayOnce(prefix + rec.Error())
		case *record.Run:
			if rec.Failed() && !rec.Skipped {
				s.sayOnce(fmt.Sprintf("%s%s: %s", prefix, rec.Config.Get(commandKey), rec.Reason))
				s.suggestQuotes()
			}
		}
	}
}

func (s *session) suggestQuotes() {
	if looksUnquoted(s.commands) {
		s.sayOnce("each operand is a command of its own; put a program and its arguments in one pair of quotes")
	}
}

func (s *session) sayOnce(message string) {
	if !s.told[message] {
		s.told[message] = true
		s.Say("%s", message)
	}
}

func (s *session) showProgress() {
	if !s.isProgressDue() {
		return
	}

	status := fmt.Sprintf("round %d of %d", s.evidence.rounds+1, s.mostRounds())
	if interval := s.rule.interval(); interval != "" {
		status += "; " + interval
	}
	s.Progress(status)
}

// isProgressDue reports whether to update the status line now, and if so takes that as done.
func (s *session) isProgressDue() bool {
	if s.Progress == nil || time.Since(s.progressAt) < progressInterval {
		return false
	}
	s.progressAt = time.Now()
	return true
}

// interruption returns the error for Ctrl-C, which says what is left.
func (s *session) interruption() error {
	finished := phrase.Count(s.evidence.rounds, "whole round")
	if s.folder == nil {
		return fmt.Errorf("interrupted after %s; with --out DIR, a rerun would resume", finished)
	}
	return fmt.Errorf("interrupted after %s, kept in %s; the same command resumes", finished, s.Dir)
}
