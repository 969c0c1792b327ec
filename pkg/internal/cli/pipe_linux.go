package cli

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// pipeSize is the largest buffer that Linux usually allows a user's pipe, and 16 times the default.
const pipeSize = 1 << 20

// widenPipe enlarges the buffer of out, if it is a pipe, so that a command can go on while the next one is busy.
func widenPipe(out io.Writer) {
	file, ok := out.(*os.File)
	if !ok {
		return
	}
	raw, err := file.SyscallConn()
	if err != nil {
		return
	}

	// This fails harmlessly on anything but a pipe.
	_ = raw.Control(func(fd uintptr) {
		_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeSize)
	})
}
