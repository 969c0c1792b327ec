//go:build !linux

package source

import (
	"io"
	"os"
)

func openFile(name string) (io.ReadCloser, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, Cause(err)
	}
	return file, nil
}
