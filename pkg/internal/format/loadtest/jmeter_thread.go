package loadtest

import (
	"math"
	"strings"

	"bx/pkg/internal/base/parse"
)

// transactionMessage starts the response message in the row of a transaction controller.
const transactionMessage = "Number of samples in transaction"

// partSuffix matches what JMeter adds to a sample's label to name a part of it, or a part of a part.
var partSuffix = parse.NewPattern(`^(-\d+)+$`)

// A jmeterThread tells which of one thread's rows repeat work that is in another row.
//
// A thread makes one sample at a time. The parts of a sample, such as redirects and
// embedded images, follow its row. A transaction's row follows those of its samples,
// unless it was saved as their parent. Then it comes first, and they may be left out.
type jmeterThread struct {
	// user and group name the thread and its thread group, across all workers.
	user, group string
	worker      worker

	// last is the latest row that counted as an operation, if hasLast says that there is one.
	last    operation
	hasLast bool
	// lastIsParent says that last is a transaction, and lastIdle is the time in it that its length leaves out.
	lastIsParent bool
	lastIdle     int64
}

// isRepeat takes the thread's next row, and reports whether its work is counted in another.
func (t *jmeterThread) isRepeat(op operation, r *row) bool {
	message := r.get("responseMessage")
	isTransaction := strings.HasPrefix(message, transactionMessage)
	isEmpty := strings.HasPrefix(message, transactionMessage+" : 0,")
	if isEmpty || (t.hasLast && t.overlapsLast(op, r, isTransaction)) {
		return true
	}

	t.last = op
	t.hasLast = true
	t.lastIsParent = isTransaction
	t.lastIdle = 0
	if idle, ok := r.mark.Number(r.get("IdleTime")); ok && isTransaction {
		t.lastIdle = int64(microsPerMilli * math.Min(idle, maxAmount))
	}
	return false
}

// overlapsLast reports whether a row is a part of the last operation, or a sum that includes it.
func (t *jmeterThread) overlapsLast(op operation, r *row, isTransaction bool) bool {
	last := t.last
	liesWithin := op.start >= last.start && op.end <= last.end

	suffix, hasLabel := strings.CutPrefix(op.kind, last.kind)
	if liesWithin && hasLabel && partSuffix().MatchString(suffix) {
		return true
	}
	if isTransaction && !t.lastIsParent {
		return op.start <= last.start
	}

	// The remaining signs rest on times alone, which mean little across threads or when they are rounded.
	if t.user == "" || op.kind == last.kind || r.hasWholeSeconds("timeStamp") {
		return t.lastIsParent && !isTransaction && liesWithin
	}

	switch {
	case t.lastIsParent:
		return op.start >= last.start && op.start < last.end+t.lastIdle
	case liesWithin && strings.Contains(op.kind, "://"):
		// JMeter can be told to label the parts with their URLs.
		return op.start < last.end
	default:
		// Without its message, a transaction shows only by covering the sample before it.
		covers := op.start <= last.start && op.end >= last.end && last.end > last.start
		return covers && r.get("responseMessage") == ""
	}
}
