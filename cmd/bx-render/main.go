// Command bx-render turns records into reports, tables and pictures.
package main

import (
	"os"

	"bx/pkg/command/bxrender"
)

func main() { os.Exit(bxrender.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
