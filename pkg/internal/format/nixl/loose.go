package nixl

import (
	"bytes"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// maxZeroBytes is how many zero bytes the start of a log may hold. A crash can leave some in a text file.
const maxZeroBytes = source.HeadSize / 8

// A looseLog is a log outside a run folder. It is passed on as it arrives, and so cannot be judged first.
type looseLog struct {
	in *scan.Input
	// runID is shared by all the log's records. It is "" until the first measurement.
	runID string
	// firstFatal is the first line that says that the run failed, if there is one.
	firstFatal *event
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

	log := &looseLog{in: in}
	err := readEvents(in.Content, in.File.Limits, log.take, caughtUp)
	if err == nil && log.runID == "" {
		return scan.NotResult("it holds no NIXL EP measurement")
	}
	if log.firstFatal != nil {
		in.Problem(log.firstFatal.line, "the run may be incomplete, as %s", log.firstFatal.message)
	}
	return err
}

func (l *looseLog) take(e event) {
	switch e.kind {
	case measured:
		l.emit(e)
	case badSample:
		l.in.Problem(e.line, "%s", e.message)
		l.emit(e)
	case fatalLine:
		// Without the plan, a kill may well be a planned one.
		if l.firstFatal == nil && !e.reportsKill() {
			l.firstFatal = new(e)
		}
	}
}

func (l *looseLog) emit(e event) {
	file := l.in.File
	if l.runID == "" {
		l.runID = scan.ID(file.Name, e.sample.fingerprint())
	}

	run := &record.Run{Run: l.runID}
	if node, ok := nodeOf(file.Base()); ok {
		run.Config.Set("node", wholeNumber(node))
	}
	e.sample.addTo(run)
	if len(run.Metrics) == 0 {
		return
	}

	// The finite values of a bad measurement are kept, but never averaged.
	if e.kind == badSample {
		scan.Fail(run, "line %d: another value of this measurement is not finite", e.line)
	}
	emitRun(l.in, file, run)
}
