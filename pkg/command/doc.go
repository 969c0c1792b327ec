// Package command holds a package for each bx command, and the tests that run them together.
package command
