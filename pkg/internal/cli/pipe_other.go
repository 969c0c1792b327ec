//go:build !linux

package cli

import "io"

// widenPipe does nothing, since only Linux can resize a pipe.
func widenPipe(io.Writer) {}
