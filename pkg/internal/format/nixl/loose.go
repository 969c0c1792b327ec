package nixl

import (
	"bytes"
	"cmp"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// maxZeroBytes is how many zero bytes the start of a log may hold. A crash can leave some in a text file.
const maxZeroBytes = source.HeadSize / 8

// A looseLog is a log outside a run folder. It is passed on as it arrives, and so cannot be judged first.
type looseLog struct {
	in *scan.Input
	// runID names the log's first run. It is "" until the first measurement.
	runID  string
	rounds roundCounter
	phases *phaseTracker

	// firstFatal is the first line that says that the run failed, and firstKill
	// the first in which srun tells of a kill. Either may be nil.
	firstFatal *event
	firstKill  *event
	hasUnread  bool
}

func readLooseLog(in *scan.Input) error {
	// Looking at the start of a pipe would wait for lines that may be long in coming.
	if !in.File.IsPipe() && bytes.Count(in.Content.Head(), []byte{0}) > maxZeroBytes {
		return scan.NotResult("it is not text")
	}

	// Someone may be watching a pipe, so its records leave at once.
	var caughtUp func()
	if in.File.IsPipe() {
		caughtUp = in.Sink.Release
	}

	log := &looseLog{in: in, rounds: roundCounter{}, phases: newPhaseTracker()}
	err := readEvents(in.Content, in.File.Limits, log.take, caughtUp)

	isLog := log.runID != "" || len(log.phases.all) > 0 || log.hasUnread
	if err == nil && !isLog {
		return scan.NotResult("it holds no NIXL EP measurement")
	}
	log.reportFailure()
	return err
}

func (l *looseLog) take(e event) {
	l.phases.follow(l.in.File.Name, e)

	switch e.kind {
	case measured:
		l.emit(e)
	case badSample:
		l.in.Problem(e.line, "%s", e.message)
		l.emit(e)
	case unreadResult:
		l.hasUnread = true
		l.in.Sink.Record(unreadProblem(l.in.File, e))
	case fatalLine:
		if e.reportsKill() {
			l.firstKill = cmp.Or(l.firstKill, new(e))
		} else {
			l.firstFatal = cmp.Or(l.firstFatal, new(e))
		}
	}
}

// reportFailure makes a problem of the clearest sign that the run failed, if there is one.
func (l *looseLog) reportFailure() {
	// Without the plan, a kill counts as planned if a rank announced it.
	fatal := l.firstFatal
	if fatal == nil && !l.phases.sawKill {
		fatal = l.firstKill
	}
	if fatal != nil {
		l.in.Problem(fatal.line, "the run may be incomplete, as %s", fatal.message)
		return
	}

	for _, p := range l.phases.unfinished() {
		if !p.ended {
			l.in.Problem(p.line, "the run is incomplete, as rank %d never ended phase %d", p.rank, p.phase)
			return
		}
	}
}

func (l *looseLog) emit(e event) {
	file := l.in.File
	if l.runID == "" {
		l.runID = scan.ID(file.Name, e.sample.fingerprint())
	}

	run := &record.Run{}
	if node, ok := nodeOf(file.Base()); ok {
		run.Config.Set("node", wholeNumber(node))
	}
	e.sample.addTo(run)
	if len(run.Metrics) == 0 {
		return
	}
	run.Run = l.rounds.runID(l.runID, &e.sample)

	// The finite values of a bad measurement are kept, but never averaged.
	if e.kind == badSample {
		scan.Fail(run, "line %d: another value of this measurement is not finite", e.line)
	}
	emitRun(l.in, file, run)
}
