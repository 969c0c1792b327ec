//go:build unix && !linux

package runner

import (
	"os"
	"syscall"
)

func startScript(script string, streams []*os.File) (*process, error) {
	return startShell(script, streams)
}

// ownPeak returns the peak memory of bx, in bytes.
func ownPeak() (peak int64, known bool) {
	var counts syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &counts)
	return peakOf(&counts), err == nil
}
