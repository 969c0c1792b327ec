// Package bxhistory is the command bx-history.
package bxhistory

import "io"

// Main runs the command, and returns its exit code.
func Main(_ []string, _ io.Reader, _, _ io.Writer) int { return 2 }
