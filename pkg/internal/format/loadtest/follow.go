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
	// lag is how late a line may be expected to arrive, since tools write in bursts.
	// Timers stay this far behind whenever no operation shows what the time is.
	lag = 750 * time.Millisecond
	// tick is how often the timers are looked at while the input is silent.
	tick = 100 * time.Millisecond
	// liveMinStep tells a step from a ramp by default, as the longest step is not yet known.
	liveMinStep = 2 * time.Second
	// maxIdleOps is how many operations may pile up after a step's verdict before the old ones are dropped.
	maxIdleOps = 1 << 16
)

// A Follower judges a load test while it runs. It emits each step as soon as that
// is decided, and stops reading at the first bad one.
type Follower struct {
	*Options

	// Bad is the step that ended the reading, if one did.
	Bad *record.Run
	// Undetermined counts the steps that ended before the criteria could decide.
	Undetermined int

	trace *trace
	// set is nil until the first event shows whether the operations name their users.
	set *criteria.Set
	// latest is the latest time in the data.
	latest int64

	// plateau is the current load, and nil before the first is known.
	plateau *plateau
	// judge judges that plateau. It is nil if the plateau has no users.
	judge *criteria.Judge
	// emitted says that the plateau's run has been sent on.
	emitted bool
}

// Read follows one input until it ends, or until a step is bad.
func (f *Follower) Read(in *scan.Input) error {
	// Waiting for more than one line could take as long as the test does.
	head := slices.Clone(in.Content.FirstLine())
	if IsReport(head) {
		return errors.New("a report is written when its test is over; read it without --follow")
	}
	layout := recognise(head)
	if layout == nil {
		return whyUnknown(head)
	}

	f.trace = f.newTrace(in, layout.tool)
	defer f.trace.noteSummary()

	feed := startFeed(in, layout, head)
	defer feed.stop()
	return f.watch(feed)
}

// watch takes lines as they arrive, and keeps the timers running when none do.
func (f *Follower) watch(feed *feed) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	lastHeard := time.Now()
	for f.Bad == nil {
		select {
		case line, more := <-feed.lines:
			if !more {
				f.endPlateau()
				return feed.err
			}
			if err := f.take(line); err != nil {
				return err
			}
			lastHeard = time.Now()

		case <-ticker.C:
			// The data's clock may differ from this machine's, so only the length of the silence is used.
			silence := time.Since(lastHeard) - lag
			if silence > 0 && len(feed.lines) == 0 {
				f.advanceTo(f.latest + silence.Microseconds())
			}
		}

		f.trace.in.Sink.Release()
	}
	return nil
}

// take handles the next line of the input.
func (f *Follower) take(line fedLine) error {
	if line.isBad {
		f.trace.reportBadLine(line.number, line.cause)
		return nil
	}

	e := line.event
	if f.set == nil {
		if err := f.chooseCriteria(e); err != nil {
			return err
		}
	}

	if e.hasLevel {
		f.takeLevel(e.level)
	}
	if f.Bad != nil {
		return nil
	}

	f.latest = max(f.latest, e.level.until)
	if e.hasOp {
		f.takeOperation(e.op)
	} else {
		f.advanceTo(e.level.at - lag.Microseconds())
	}
	return nil
}

// chooseCriteria settles the criteria by what the first event shows, and tells the user.
func (f *Follower) chooseCriteria(first event) error {
	hasUsers := first.op.user != ""
	set, err := f.criteriaForTool(f.trace.tool, hasUsers)
	if err != nil {
		return err
	}

	f.set = set
	f.trace.in.Sink.Note("criteria: " + set.String())
	return nil
}

// takeLevel extends the current plateau, or ends it and starts the next.
func (f *Follower) takeLevel(l level) {
	switch {
	case f.plateau == nil:
		f.startPlateau(l)
	case f.plateau.hasLoadOf(l):
		f.plateau.add(l)
	case l.at < f.plateau.last.at:
		// An operation of the previous step has ended late. It must not bring that step back.
	default:
		f.endPlateau()
		if f.Bad == nil {
			f.startPlateau(l)
		}
	}
}

// takeOperation makes the polls that were due before an operation ended, and then counts it.
func (f *Follower) takeOperation(read operation) {
	f.latest = max(f.latest, read.end)
	f.advanceTo(read.end - 1)

	op := f.trace.add(read)
	if f.judge != nil {
		f.judge.Observe(op)
	}
}

// startPlateau starts to judge a new load.
func (f *Follower) startPlateau(l level) {
	f.plateau = newPlateau(l)
	f.judge = nil
	f.emitted = false
	f.trace.forgetBefore(l.at)

	if l.users == 0 && !f.trace.tool.byRate {
		return
	}

	// Some of its operations may have arrived before the line that gave the load.
	f.judge = criteria.NewJudge(f.set, &f.trace.types, f.plateau.step())
	for _, op := range f.trace.ops {
		f.judge.Observe(op)
	}
}

// advanceTo makes the polls that are due by now, and emits the step if they decide it.
func (f *Follower) advanceTo(now int64) {
	if f.judge == nil {
		return
	}

	if f.emitted {
		// Only the newest operations can still matter, to the next step.
		if len(f.trace.ops) > maxIdleOps {
			f.trace.forgetBefore(now - criteria.PollPeriod)
		}
		return
	}

	f.judge.PollUntil(now)
	if f.judge.Decided() {
		f.emitStep()
	}
}

// endPlateau gives the current plateau its verdict, if it has none yet.
func (f *Follower) endPlateau() {
	if f.judge == nil || f.emitted {
		return
	}
	f.judge.Close(f.plateau.until, f.plateau.last.at)

	// A brief load is part of a ramp, unless it broke the system.
	harmless := f.judge.Verdict == record.StepCompleted || f.judge.Verdict == record.StepUndetermined
	brief := f.plateau.length() < cmp.Or(f.MinStep, liveMinStep)
	if harmless && brief && !f.trace.tool.byRate {
		f.trace.ramps++
		return
	}
	f.emitStep()
}

// emitStep sends on the run of the current plateau, which has its verdict.
func (f *Follower) emitStep() {
	criteria.SortByEnd(f.trace.ops)
	run := f.trace.newRun(f.plateau, f.judge.Outcome)

	switch {
	case run.Step.Verdict == record.StepUndetermined:
		f.Undetermined++
	case run.Failed():
		run.Step.LoadEnded = endedByVerdict(run.Step.Verdict)
		f.Bad = run
	}

	f.emitted = true
	f.trace.emit(run)
}
