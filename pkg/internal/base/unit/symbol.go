package unit

import (
	"cmp"
	"strings"
)

// timeSymbols gives the symbol for other usual ways to write a unit of time, in lower case and singular.
var timeSymbols = map[string]string{
	"nanosecond": "ns", "nano": "ns", "nsec": "ns",
	"microsecond": "us", "micro": "us", "usec": "us",
	"millisecond": "ms", "milli": "ms", "msec": "ms",
	"second": "s", "sec": "s", "minute": "min", "min": "min", "hour": "h", "hr": "h",
}

// Symbol returns the usual symbol of a unit that a person wrote, as "ms" for "Milliseconds".
// Any other name is returned as it is.
func Symbol(name string) string {
	singular := strings.TrimSuffix(strings.ToLower(name), "s")
	return cmp.Or(timeSymbols[singular], name)
}
