// Command bx-steps judges the steps of load tests.
package main

import (
	"os"

	"bx/pkg/command/bxsteps"
)

func main() { os.Exit(bxsteps.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
