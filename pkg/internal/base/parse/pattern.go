package parse

import (
	"regexp"
	"sync"
	"testing"
)

// A Pattern gives a regular expression, which it compiles when it is first asked.
//
// bx has some three hundred expressions, and a command needs few of them for any
// one input. To compile them all would take longer than to read a small folder.
type Pattern func() *regexp.Regexp

// NewPattern is [regexp.MustCompile] for a package's variables.
func NewPattern(expression string) Pattern {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })

	// A mistake in an expression must fail the tests, even if none of them uses it.
	if testing.Testing() {
		pattern()
	}
	return pattern
}
