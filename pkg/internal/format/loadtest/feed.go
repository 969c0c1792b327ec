package loadtest

import "bx/pkg/internal/input/scan"

// feedBuffer is how many lines the reading may run ahead of the judging.
const feedBuffer = 1024

// A feed reads a live input in the background. A read can block for ever when the
// system under test hangs, and the timers of a [Follower] must still fire then.
type feed struct {
	// lines is closed at the end of the input.
	lines chan fedLine
	// err is the error that ended the reading, if any. It may be read once lines is closed.
	err error

	stopped chan struct{}
}

// A fedLine is the event on one line, or the reason why that line cannot be used.
type fedLine struct {
	event event

	isBad  bool
	number int
	cause  string
}

// startFeed starts to read the input. It takes over the input's content and closes
// it itself, since it may still be blocked in a read after the caller has returned.
func startFeed(in *scan.Input, layout *layout, head []byte) *feed {
	f := &feed{lines: make(chan fedLine, feedBuffer), stopped: make(chan struct{})}
	reader := eventReader{layout: layout, head: head, limits: in.File.Limits, visit: f.sendEvent, bad: f.sendBad}
	content := in.Content.Detach()

	go func() {
		defer close(f.lines)
		defer content.Close()
		f.err = reader.read(content)
	}()
	return f
}

// stop says that nobody takes the lines any more, so that any further ones are dropped.
func (f *feed) stop() {
	close(f.stopped)
}

func (f *feed) sendEvent(e event) {
	f.send(fedLine{event: e})
}

func (f *feed) sendBad(number int, cause string) {
	f.send(fedLine{isBad: true, number: number, cause: cause})
}

func (f *feed) send(line fedLine) {
	select {
	case f.lines <- line:
	case <-f.stopped:
	}
}
