// Command bx-history finds where a history of results changed.
package main

import (
	"os"

	"bx/pkg/command/bxhistory"
)

func main() { os.Exit(bxhistory.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
