//go:build unix

package source

import (
	"io"
	"syscall"
)

// A descriptor is a file without os.File's further system calls for each
// opening, which add up in a tree of small files.
type descriptor int

func openFile(name string) (io.ReadCloser, error) {
	for {
		fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return descriptor(fd), nil
		} else if err != syscall.EINTR {
			return nil, err
		}
	}
}

func (d descriptor) Read(buf []byte) (int, error) {
	for {
		n, err := syscall.Read(int(d), buf)
		switch {
		case err == syscall.EINTR:
		case err != nil:
			return 0, err
		case n == 0 && len(buf) > 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }
