package loadtest

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

const (
	// lag is how far the clock of a silent input stays behind, since tools write in bursts.
	lag = 750 * time.Millisecond
	// liveMinStep tells a step from a ramp where the longest step is not yet known.
	liveMinStep = 2 * time.Second
	tick        = 100 * time.Millisecond
)

// A Follower judges operations as they arrive.
type Follower struct {
	*Options
	// Bad is the step that ended the reading, if one did. Undetermined counts those that the data left open.
	Bad          *record.Run
	Undetermined int

	trace   *trace
	set     *criteria.Set
	plateau *plateau
	judge   *criteria.Judge
	told    bool
	steps   int
	// latest is the latest time in the data.
	latest int64
}

// Read follows one input until it ends, or a step is bad.
func (f *Follower) Read(in *scan.Input) error {
	head := slices.Clone(in.Content.FirstLine())
	l := recognise(head)
	if IsReport(head) {
		return errors.New("a report is written when its test is over; read it without --follow")
	} else if l == nil {
		return unknownOperations(head)
	}
	f.trace = f.newTrace(in, l)
	// The reader may block for ever, so it gets the content to itself, and only sends work back.
	work, done, stop := make(chan func() error, 1024), make(chan error, 1), make(chan struct{})
	defer close(stop)
	send := func(job func() error) {
		select {
		case work <- job:
		case <-stop:
		}
	}
	own := scan.Input{File: in.File, Content: in.Content.Detach()}
	go func() {
		defer close(work)
		defer own.Content.Close()
		done <- l.events(&own, head, func(e event) { send(func() error { return f.take(e) }) },
			func(line int, cause string) {
				send(func() error {
					f.trace.bad(line, cause)
					return nil
				})
			})
	}()
	return f.watch(work, done)
}

func (f *Follower) watch(work <-chan func() error, done <-chan error) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	defer func() { f.trace.in.Sink.Note(f.trace.summary(f.steps)) }()
	for heard := time.Now(); f.Bad == nil; f.trace.in.Sink.Release() {
		select {
		case job, more := <-work:
			if !more {
				f.endPlateau()
				return <-done
			}
			if err := job(); err != nil {
				return err
			}
			heard = time.Now()
		case <-ticker.C:
			// The data's clock runs on through silence, wherever it stands against the wall's.
			if silence := time.Since(heard) - lag; silence > 0 && len(work) == 0 {
				f.advance(f.latest + silence.Microseconds())
			}
		}
	}
	return nil
}

func (f *Follower) take(e event) (err error) {
	if f.set == nil {
		if f.set, err = f.forTool(f.trace.tool, e.user != ""); err != nil {
			return err
		}
		f.trace.in.Sink.Note("criteria: " + f.set.String())
	}
	// An operation of the last step may end in this one, and must not bring that step back.
	if e.hasLevel && (f.plateau == nil || !f.plateau.holds(e.level) && e.level.at >= f.plateau.last.at) {
		if f.endPlateau(); f.Bad != nil {
			return nil
		}
		f.startPlateau(e.level)
	} else if e.hasLevel && f.plateau.holds(e.level) {
		f.plateau.add(e.level)
	}
	f.latest = max(f.latest, e.level.until)
	if e.isOp {
		f.latest = max(f.latest, e.end)
		f.advance(e.end - 1)
		if op := f.trace.record(e); f.judge != nil {
			f.judge.Observe(op)
		}
	} else {
		f.advance(e.level.at - lag.Microseconds())
	}
	return nil
}

func (f *Follower) startPlateau(l level) {
	f.plateau, f.judge, f.told = &plateau{}, nil, false
	f.plateau.add(l)
	f.trace.ops = slices.DeleteFunc(f.trace.ops, func(op criteria.Op) bool { return op.End < l.at })
	if l.users > 0 || f.trace.byRate {
		f.judge = criteria.NewJudge(f.set, &f.trace.types, f.plateau.step())
		for _, op := range f.trace.ops {
			f.judge.Observe(op)
		}
	}
}

func (f *Follower) advance(now int64) {
	if f.judge == nil {
		return
	}
	if f.told {
		f.trace.ops = slices.DeleteFunc(f.trace.ops, func(op criteria.Op) bool { return len(f.trace.ops) > 1<<16 && op.End < now-criteria.PollPeriod })
		return
	}
	if f.judge.PollUntil(now); f.judge.Verdict != "" {
		f.tell()
	}
}

func (f *Follower) endPlateau() {
	if f.judge == nil || f.told {
		return
	}
	f.judge.Close(f.plateau.until, f.plateau.last.at)
	harmless := f.judge.Verdict == record.StepCompleted || f.judge.Verdict == record.StepUndetermined
	if harmless && !f.trace.byRate && f.plateau.length() < cmp.Or(f.MinStep, liveMinStep) {
		f.trace.ramped++
		return
	}
	f.tell()
}

func (f *Follower) tell() {
	f.told = true
	f.steps++
	sortByEnd(f.trace.ops)
	f.trace.emit(f.plateau, f.judge.Outcome, func(run *record.Run) {
		if run.Step.Verdict == record.StepUndetermined {
			f.Undetermined++
		} else if run.Failed() {
			f.Bad, run.Step.LoadEnded = run, "a step was "+run.Step.Verdict
		}
	})
}
