package runner

import (
	"os"
	"strconv"
	"strings"
)

// ownPeak returns the peak memory of bx, in bytes. getrusage(2) would include
// the peak of whatever started bx, which is not handed on to its children.
func ownPeak() (peak int64, known bool) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, false
	}

	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	number, _, _ := strings.Cut(rest, "kB")
	kibibytes, err := strconv.ParseInt(strings.TrimSpace(number), 10, 64)
	return kibibytes << 10, err == nil
}
