package source

import (
	"io"
	"syscall"
)

// A descriptor is a file that is open for reading.
//
// os.Open tries to hand each file to the network poller, which takes five system
// calls. That is more than it takes to open, read and close a small file.
type descriptor struct{ number int }

func openFile(name string) (io.ReadCloser, error) {
	for {
		number, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return &descriptor{number: number}, nil
		}
		if err != syscall.EINTR {
			return nil, err
		}
	}
}

func (d *descriptor) Read(buf []byte) (int, error) {
	for {
		n, err := syscall.Read(d.number, buf)
		switch {
		case err == syscall.EINTR:
			continue
		case err != nil:
			return 0, err
		case n == 0 && len(buf) > 0:
			return 0, io.EOF
		}
		return n, nil
	}
}

func (d *descriptor) Close() error {
	// The system gives the number to another file, which a late Read or Close must not reach.
	number := d.number
	d.number = -1
	return syscall.Close(number)
}
