// Package command holds a package for each bx command. Each has one function, Main, which takes the arguments and the
// standard streams and returns the exit code, so that a Go program can run a command in its own process.
//
// This package itself has only the tests that run the commands together. Start reading them at main_test.go.
package command
