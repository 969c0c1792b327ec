// Command bx-diff tells whether results changed.
package main

import (
	"os"

	"bx/pkg/command/bxdiff"
)

func main() { os.Exit(bxdiff.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
