package loadtest

import "bx/pkg/internal/format/loadtest/criteria"

// tools lists the load tools, in the order in which a file is tried against them.
// A new tool needs a file of its own, and a place in this list.
var tools = []*tool{k6Tool, jmeterTool, vegetaTool, plainTool}

// A tool describes how to recognise and read the operations that one load tool writes.
type tool struct {
	// name is the format in the tool's runs, and the scenario in their config.
	name string

	// isJSON reports whether the start of a JSON file is this tool's. It is nil if the tool writes no JSON.
	isJSON func(start []byte) bool
	// columns must all be in the header of the tool's CSV. It is nil if the tool writes no header.
	columns []string
	// headerHint is lower-case text that is in the header however the columns are
	// spelt. Searching for it rules out most files without parsing them as tables.
	headerHint string
	// wholeNumbers says that the tool's CSV holds no fractions, so that "3.600" can only mean 3600.
	wholeNumbers bool
	// nearMiss recognises the tool's other outputs, which hold no usable operations.
	// It returns an error that tells the user what to do, or nil for any other file.
	nearMiss func(head []byte) error

	// byRate says that the load is a rate of requests, and not a number of users.
	byRate bool
	// hasScript says that the tool runs a script in iterations, which may have checks and an arrival rate.
	hasScript bool
	// longestPause is how long one test can go without a sign of life. After a longer
	// pause, another test has been added to the file. It is 0 if a pause proves nothing.
	longestPause int64
	// aliases returns further names for a type of operation. It may be nil.
	aliases func(name string) []string

	// newParser returns the parser for one file.
	newParser func() parser
}

// A parser reads one line. It leaves any error in the row.
type parser func(*row) event

// anyRequest is the type of a request whose target is not known.
const anyRequest = "request"

// isHTTPSuccess judges a status as k6 and vegeta do. A redirect is a success, and 0 means that nothing answered.
func isHTTPSuccess(status float64) bool {
	return status >= 200 && status < 400
}

// An event is what one line of a tool's output says: an operation, the load at some time, both or neither.
type event struct {
	hasOp bool
	op    operation

	hasLevel bool
	level    level
}

// An operation is a finished request as a tool writes it, with names where a criteria.Op has numbers.
type operation struct {
	start, end int64
	ok         bool
	// kind is the operation's type. It and user are "" where the tool does not give them.
	kind, user string

	class criteria.Class
	// dropped is that of [criteria.Op].
	dropped int32
	// isSetup says that the script made it before or after the test itself.
	isSetup bool
}

// A level is the load at one time: a number of users, an arrival rate, or the name of an attack.
type level struct {
	at int64
	// since and until bound the operation that showed this level. Without an operation they equal at.
	since, until int64
	// wholeSeconds is that of [criteria.Step].
	wholeSeconds bool

	users float64
	// worker is the machine that counted the users.
	worker worker

	// stage numbers the stretches of one arrival rate from 1, and rate is the stage's mean so far.
	stage int
	rate  float64

	attack string
	// seq numbers the requests of an attack. It is NaN if the line has no such number.
	seq float64
}
