package loadtest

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
	// onRequest lists the types of operation that the figures cover only if the user names them.
	onRequest []string

	// parse reads one line. It leaves any error in the row.
	parse func(*row) event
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
}

// A level is the load at one time: a number of users, or the name of an attack.
type level struct {
	at int64
	// until is when the operation that showed this level ended. Without an operation it equals at.
	until int64

	users  float64
	attack string
	// seq numbers the requests of an attack. It is NaN if the line has no such number.
	seq float64
}
