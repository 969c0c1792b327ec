package loadtest

import (
	"errors"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
)

// jmeterTool reads JMeter's results, saved as CSV: one row for each sample, with times in milliseconds.
var jmeterTool = &tool{
	name:         "jmeter",
	columns:      []string{"timeStamp", "elapsed", "success"},
	headerHint:   "el",
	wholeNumbers: true,
	nearMiss:     jmeterNearMiss,
	// JMeter appends to a file of results that is there already.
	longestPause: 60 * criteria.Second,
	newParser:    newJMeterParser,
}

// A thread is named as in "Thread Group 1-7". In a distributed test its worker comes first, with a dash.
var (
	// jmeterGroup matches a thread's name up to its own number.
	jmeterGroup = parse.NewPattern(`^(.* \d+)-\d+$`)
	// jmeterAddress matches a worker that is named by an IP address or with a port.
	jmeterAddress = parse.NewPattern(`^(\S+?:\d+|\d+\.\d+\.\d+\.\d+)-`)
	// jmeterHostAndGroup splits a group's name where a worker's plain name would end.
	jmeterHostAndGroup = parse.NewPattern(`^(\S+)-(.+)$`)
)

func jmeterNearMiss(head []byte) error {
	if hasAll(head, "<testResults") {
		return errors.New("this JTL is XML; set jmeter.save.saveservice.output_format=csv")
	}
	return nil
}

// A jmeterParser remembers each thread, since a row may repeat the work in an earlier row of its thread.
type jmeterParser struct {
	threads map[jmeterThreadID]*jmeterThread
}

// A jmeterThreadID tells threads apart. Older versions give the threads of all workers the same names.
type jmeterThreadID struct {
	host, name string
}

func newJMeterParser() parser {
	p := &jmeterParser{threads: map[jmeterThreadID]*jmeterThread{}}
	return p.parse
}

func (p *jmeterParser) parse(r *row) event {
	start := r.time("timeStamp")
	end := start + int64(microsPerMilli*r.amount("elapsed"))
	op := operation{start: start, end: end, ok: r.boolean("success"), kind: r.get("label")}

	thread := p.threadOf(r)
	op.user = thread.user

	// JMeter counts its threads when a sample ends.
	load := level{at: end, since: start, until: end}
	if r.get("allThreads") == "" && r.get("grpThreads") != "" {
		load.users = r.amount("grpThreads")
		load.worker = worker{host: thread.group}
	} else {
		load.users = r.amount("allThreads")
		load.worker = thread.worker
	}
	if r.err != nil {
		return event{}
	}

	if thread.isRepeat(op, r) {
		op.class = criteria.Repeat
		return event{hasOp: true, op: op}
	}
	return event{hasOp: true, op: op, hasLevel: true, level: load}
}

// threadOf returns the thread that made a row.
func (p *jmeterParser) threadOf(r *row) *jmeterThread {
	id := jmeterThreadID{host: r.get("Hostname"), name: r.get("threadName")}
	if thread, known := p.threads[id]; known {
		return thread
	}

	// The names are parts of a line, which would otherwise stay in memory with them.
	id = jmeterThreadID{host: strings.Clone(id.host), name: strings.Clone(id.name)}
	thread := &jmeterThread{group: id.host}
	if id.name != "" {
		thread.user = id.host + " " + id.name
	}

	group := ""
	if parts := jmeterGroup().FindStringSubmatch(id.name); parts != nil {
		group = parts[1]
	}
	thread.group += " " + group
	thread.worker = jmeterWorker(id, group)

	p.threads[id] = thread
	return thread
}

// jmeterWorker finds the worker on which a thread of the named group ran.
func jmeterWorker(id jmeterThreadID, group string) worker {
	if parts := jmeterAddress().FindStringSubmatch(id.name); parts != nil {
		return worker{host: parts[1]}
	}
	if id.host != "" {
		return worker{host: id.host}
	}

	// A group's own name may have a dash too. So this is a worker only if another runs the same group.
	if parts := jmeterHostAndGroup().FindStringSubmatch(group); parts != nil {
		return worker{host: parts[1], team: parts[2]}
	}
	return worker{}
}
