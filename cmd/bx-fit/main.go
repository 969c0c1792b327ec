// Command bx-fit fits trendlines, drives sweeps and describes workloads.
package main

import (
	"os"

	"bx/pkg/command/bxfit"
)

func main() { os.Exit(bxfit.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
