package cli

import "sync"

// ballastSize is enough to make collections rare, and small beside what a command holds of a large input.
const ballastSize = 12 << 20

// keepBallast allocates, once, a block that stays live and is never touched.
//
// The garbage collector runs whenever the heap has doubled. A scan keeps almost nothing, so without the block it would
// collect hundreds of times a second, and take up to half as much CPU time again. debug.SetGCPercent saves the same
// time, but it multiplies the memory of the commands that hold all their records, where the block adds a fixed amount.
var keepBallast = sync.OnceValue(func() []byte { return make([]byte, ballastSize) })

// A filter holds what it reads, so while it reads a long stream, a collection costs much and frees nearly nothing.
const (
	longStreamSize   = 8 << 20
	largeBallastSize = 64 << 20
)

// keepLargeBallast adds a second block, so that those collections come less often.
var keepLargeBallast = sync.OnceValue(func() []byte { return make([]byte, largeBallastSize) })
