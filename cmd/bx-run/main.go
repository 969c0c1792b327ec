// Command bx-run repeats commands until their times are known well enough.
package main

import (
	"os"

	"bx/pkg/command/bxrun"
)

func main() { os.Exit(bxrun.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
