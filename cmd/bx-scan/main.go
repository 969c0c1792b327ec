// Command bx-scan reads result files as run records.
package main

import (
	"os"

	"bx/pkg/command/bxscan"
)

func main() { os.Exit(bxscan.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
