// Command bx-nixl reads, judges and launches NIXL EP runs.
package main

import (
	"os"

	"bx/pkg/command/bxnixl"
)

func main() { os.Exit(bxnixl.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
