package loadtest

import (
	"errors"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
)

const (
	// lag is how late a line may be expected to arrive, since tools write in bursts.
	// Timers stay this far behind whenever no operation shows what the time is.
	lag = 750 * time.Millisecond
	// tick is how often the timers are looked at while the input is silent.
	tick = 100 * time.Millisecond
	// meterPatience is the silence after which operations are no longer held back to learn their rate.
	meterPatience = lookAhead * time.Second
)

// A Follower judges a load test while it runs. It emits each step as soon as that is decided.
// It stops reading at the first bad one, or when the criteria of the load say that the test is over.
//
// This file takes the lines as they arrive, and follow_steps.go judges them.
type Follower struct {
	*Options
	Findings

	trace *trace
	// steps is nil until the first event shows whether the operations name their users.
	steps *liveSteps

	workers  workerPool
	detector arrivalDetector
	// meter is set once the load is known to be an arrival rate. held has the operations that it has yet to place.
	meter *rateMeter
	held  []operation
}

// Findings are what a [Follower] found. The test passes only if Failure and Doubts are both empty.
type Findings struct {
	// Failure says how the system broke, if it did.
	Failure string
	// Doubts are the reasons why the input does not show that it held.
	Doubts []string
}

// Read follows one input until it ends, or until the test is decided.
func (f *Follower) Read(in *scan.Input) error {
	if f.trace != nil {
		f.Doubts = append(f.Doubts, in.File.Name+" was not judged")
		return errors.New("--follow reads one stream, and this archive has several")
	}

	err := f.follow(in)
	if f.trace != nil {
		f.trace.noteSummary()
		f.conclude()
	}
	if err != nil {
		f.Doubts = append(f.Doubts, "the input could not be judged to its end")
	}
	return err
}

func (f *Follower) follow(in *scan.Input) error {
	// Waiting for more than one line could take as long as the test does.
	head := slices.Clone(in.Content.FirstLine())
	if IsReport(head) {
		return errors.New("a report is written when its test is over; read it without --follow")
	}
	layout := recognise(head)
	if layout == nil {
		return whyUnknown(head)
	}
	if err := f.checkLoadKind(layout.tool); err != nil {
		return err
	}

	f.trace = f.newTrace(in, layout.tool)
	feed := startFeed(in, layout, head)
	defer feed.stop()
	return f.watch(feed)
}

// watch takes lines as they arrive, and keeps the timers running when none do.
func (f *Follower) watch(feed *feed) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	lastHeard := time.Now()
	for f.steps == nil || !f.steps.over {
		select {
		case line, more := <-feed.lines:
			if !more {
				f.finish()
				return feed.err
			}
			if err := f.take(line); err != nil {
				return err
			}
			lastHeard = time.Now()

		case <-ticker.C:
			if len(feed.lines) == 0 {
				f.passTime(time.Since(lastHeard) - lag)
			}
		}

		f.trace.in.Sink.Release()
	}
	return nil
}

// passTime runs the timers while the input is silent.
// The data's clock may differ from this machine's, so only the length of the silence is used.
func (f *Follower) passTime(silence time.Duration) {
	if f.steps == nil || silence <= 0 {
		return
	}
	if f.meter != nil {
		if silence < meterPatience {
			return
		}
		f.flushMeter()
	}
	f.steps.advanceTo(f.steps.latest + silence.Microseconds())
}

// take handles the next line of the input.
func (f *Follower) take(line fedLine) error {
	if line.isBad {
		f.trace.reportBadLine(line.number, line.cause)
		return nil
	}

	e := line.event
	if f.steps == nil {
		if err := f.chooseCriteria(e); err != nil {
			return err
		}
	}
	if f.trace.tool.hasScript && f.meter == nil {
		f.detector.see(e)
		f.startMeterIfNeeded()
	}

	if e.hasLevel {
		e.level.users = f.workers.total(e.level, e.level.at+liveWorkerTimeout)
	}
	if f.meter != nil {
		f.meterEvent(e)
	} else {
		f.steps.take(e)
	}
	return nil
}

// chooseCriteria settles the criteria by what the first event shows, and tells the user.
func (f *Follower) chooseCriteria(first event) error {
	tool := f.trace.tool
	set, err := f.criteriaForTool(tool, traits{
		byRate:    tool.byRate || f.loadKind == loadByRate,
		hasUsers:  first.op.user != "",
		hasChecks: tool.hasScript,
		hasDrops:  tool.hasScript,
	})
	if err != nil {
		return err
	}

	f.steps = newLiveSteps(f.trace, set, f.MinStep)
	f.trace.in.Sink.Note("criteria: " + set.String())
	return nil
}

// startMeterIfNeeded turns from counting users to measuring the rate, once the load is known to be one.
func (f *Follower) startMeterIfNeeded() {
	if !f.isByRate(&f.detector) {
		return
	}

	f.meter = &rateMeter{emit: f.takeRate, byIterations: f.trace.types.Has(criteria.Iteration)}
	f.steps.abandonPlateau()
	if f.loadKind != loadByRate {
		f.trace.in.Sink.Note("this test has an arrival rate, which is the load from here on; " +
			"give --load rate to judge it so from its start")
	}
}

// meterEvent holds an operation back until the meter knows the rate in its second. A live
// test shows when an operation started only once it ends, so operations are counted by their ends.
func (f *Follower) meterEvent(e event) {
	if e.hasLevel {
		f.meter.seeUsers(e.level)
		return
	}

	f.meter.seeArrival(e.op.end, e.op.class, e.op.dropped)
	f.held = append(f.held, e.op)
}

// takeRate passes on the level of one second, and the operations that ended in it.
func (f *Follower) takeRate(l level) {
	f.trace.loadUnit = f.meter.unit()
	f.steps.take(event{hasLevel: true, level: l})

	for len(f.held) > 0 && f.held[0].end < l.until {
		f.steps.take(event{hasOp: true, op: f.held[0]})
		f.held = f.held[1:]
	}
}

func (f *Follower) flushMeter() {
	f.meter.flush()
	for _, op := range f.held {
		f.steps.take(event{hasOp: true, op: op})
	}
	f.held = nil
}

// finish judges what is left at the end of the input.
func (f *Follower) finish() {
	if f.meter != nil {
		f.flushMeter()
	}
	if f.steps != nil {
		f.steps.finish()
	}
}

// conclude sets the findings.
func (f *Follower) conclude() {
	if f.steps != nil {
		f.Failure = f.steps.failure
		f.Doubts = f.steps.doubts()
	}
	if f.trace.badLines > 0 {
		f.Doubts = append(f.Doubts, phrase.Count(f.trace.badLines, "line")+" could not be read")
	}
	if f.trace.steps == 0 {
		f.Doubts = append(f.Doubts, "no load was held for long enough to be a step")
	}
}

// CheckTypes returns an error if the user named a type of operation that the input lacked. Any type
// may still turn up in a live test, so this can be known only after [Follower.Read].
func (f *Follower) CheckTypes() error {
	if f.trace == nil || len(f.trace.types) == 0 {
		return nil
	}

	// A test that broke early may not have reached every type, and its failure is the better finding.
	if f.Failure != "" && f.trace.total > 0 {
		return nil
	}
	return f.checkTypes(f.trace.types)
}
