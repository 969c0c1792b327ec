package loadtest

import "errors"

// plainTool reads the operations of any other tool, in a form that is easy to write.
// Each JSON line or CSV row has t0, t1, ok and load, and may have user and type.
var plainTool = &tool{
	name:       "ops",
	isJSON:     isPlainJSON,
	columns:    []string{"t0", "t1", "ok"},
	headerHint: "t1",
	nearMiss:   plainNearMiss,
	newParser:  func() parser { return parsePlain },
}

func isPlainJSON(start []byte) bool {
	return hasQuoted(start, "t0", "t1", "ok", "load")
}

func plainNearMiss(head []byte) error {
	if hasAll(head, `"t0"`, `"t1"`) {
		return errors.New("operations as JSON lines need t0, t1, ok and load")
	}
	return nil
}

func parsePlain(r *row) event {
	op := operation{
		start: r.time("t0"),
		end:   r.time("t1"),
		ok:    r.boolean("ok"),
		kind:  r.get("type"),
		user:  r.get("user"),
	}
	load := level{at: op.start, since: op.start, until: op.end, users: r.amount("load")}

	if op.end < op.start {
		r.fail(errors.New("t1 is before t0"))
	}
	return event{hasOp: true, op: op, hasLevel: true, level: load}
}
