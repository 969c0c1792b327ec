package cli

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a command write on while the next one is busy, if out is a pipe.
func widenPipe(out io.Writer) {
	if file, ok := out.(*os.File); ok {
		if raw, err := file.SyscallConn(); err == nil {
			// It fails harmlessly on anything but a pipe.
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
		}
	}
}
