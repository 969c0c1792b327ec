package atomicfile

import (
	"os"
	"os/signal"
	"syscall"
)

// startGuard arranges for the temporary file to be removed if a signal ends the process.
func (f *File) startGuard() {
	f.signals = make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// A signal that is ignored, as under nohup, must stay so.
		if !signal.Ignored(ending) {
			signal.Notify(f.signals, ending)
		}
	}
	go removeOnSignal(f.Name(), f.signals)
}

// stopGuard undoes startGuard, if that was called.
func (f *File) stopGuard() {
	if f.signals == nil {
		return
	}

	signal.Stop(f.signals)
	close(f.signals)
	f.signals = nil
}

// removeOnSignal waits for a signal, removes a file, and ends the process. It just
// returns if the channel is closed.
func removeOnSignal(name string, signals <-chan os.Signal) {
	received, ok := <-signals
	if !ok {
		return
	}

	_ = os.Remove(name) // the process is ending, so there is no one to tell of a failure
	dieOf(received)
}

// dieOf ends the process by a signal. Unlike an exit code, that tells make and shells to stop too.
func dieOf(received os.Signal) {
	signal.Reset(received)

	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return
	}

	// Windows cannot send signals.
	if err := self.Signal(received); err != nil {
		_ = self.Kill()
	}
}
