package runner

import (
	"bytes"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const mebibyte = 1 << 20

// filling returns a command that fills one buffer of so many MiB.
func filling(size int) []string {
	return []string{"dd", "if=/dev/zero", "of=/dev/null", "count=1", "bs=" + strconv.Itoa(size*mebibyte)}
}

func usageOf(t *testing.T, command Command) Usage {
	t.Helper()
	result, err := command.Run(t.Context())
	if err != nil || result.Usage == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	return *result.Usage
}

func TestPeakMemoryIsTheCommandsOwnOrWithheld(t *testing.T) {
	// The parent is made far larger than the small commands, and the large one runs before them.
	ballast := bytes.Repeat([]byte{1}, 48*mebibyte)
	defer runtime.KeepAlive(ballast)

	large := usageOf(t, Command{Args: filling(400)})
	if size := large.PeakMemory / mebibyte; size < 399 || size > 406 || large.CPU <= 0 {
		t.Errorf("a program that fills 400 MiB used %+v", large)
	}
	if small := usageOf(t, Command{Args: filling(8)}); small.PeakMemory != 0 {
		t.Errorf("a program that is smaller than its parent was given %d bytes", small.PeakMemory)
	}

	if !canAdopt() {
		t.Skip("this system does not let a process adopt another")
	}
	for _, rest := range []string{"", " # $$"} {
		script := usageOf(t, Command{Script: strings.Join(filling(8), " ") + rest})
		if size := script.PeakMemory / mebibyte; size < 7 || size > 14 {
			t.Errorf("a script that fills 8 MiB used %+v", script)
		}
	}
}
