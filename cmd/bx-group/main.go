// Command bx-group gathers the runs of each configuration.
package main

import (
	"os"

	"bx/pkg/command/bxgroup"
)

func main() { os.Exit(bxgroup.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
