// Command bx-cv grades how well each metric repeats.
package main

import (
	"os"

	"bx/pkg/command/bxcv"
)

func main() { os.Exit(bxcv.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
