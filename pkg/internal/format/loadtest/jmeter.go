package loadtest

import "errors"

// jmeterTool reads JMeter's results, saved as CSV: one row for each sample, with times in milliseconds.
var jmeterTool = &tool{
	name:         "jmeter",
	columns:      []string{"timeStamp", "elapsed", "success"},
	headerHint:   "el",
	wholeNumbers: true,
	nearMiss:     jmeterNearMiss,
	parse:        parseJMeter,
}

func jmeterNearMiss(head []byte) error {
	if hasAll(head, "<testResults") {
		return errors.New("this JTL is XML; set jmeter.save.saveservice.output_format=csv")
	}
	return nil
}

func parseJMeter(r *row) event {
	start := r.time("timeStamp")
	end := start + int64(microsPerMilli*r.amount("elapsed"))
	op := operation{
		start: start,
		end:   end,
		ok:    r.boolean("success"),
		kind:  r.get("label"),
		user:  r.get("threadName"),
	}

	// JMeter counts its threads when a sample ends.
	load := level{at: end, until: end, users: jmeterThreads(r)}
	return event{hasOp: true, op: op, hasLevel: true, level: load}
}

// jmeterThreads returns the number of all threads, or that of the sample's group if only that was saved.
func jmeterThreads(r *row) float64 {
	if r.get("allThreads") == "" && r.get("grpThreads") != "" {
		return r.amount("grpThreads")
	}
	return r.amount("allThreads")
}
