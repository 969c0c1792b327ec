package scan

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"

	"bx/pkg/record"
)

const (
	// idSize is how many bytes of the hash an identity keeps.
	idSize = 8
	// floatSize is the number of bytes in a float64.
	floatSize = 8
)

// ID hashes parts to a value for [record.Run.Run]. Saved records are matched
// with new ones by these values, so the way to make them must not change.
func ID(parts ...string) string {
	// Most parts fit in this much, which stays on the stack.
	data := make([]byte, 0, 512)
	for _, part := range parts {
		data = append(data, part...)
		data = append(data, 0)
	}

	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:idSize])
}

// identity names the run that is being emitted. Without a producer's id, its place in the file stands in.
func (in *Input) identity(run *record.Run, producerID string) string {
	if producerID == "" {
		producerID = in.File.Name + "#" + strconv.Itoa(in.emitted)
	}
	return RunID(run, producerID)
}

// RunID names a finished run by its time, the values of its metrics and its producer's id.
// A reader that fills in a [Draft] does not need it.
func RunID(run *record.Run, producerID string) string {
	values := make([]byte, 0, floatSize*len(run.Metrics))
	for _, metric := range run.Metrics {
		values = binary.LittleEndian.AppendUint64(values, math.Float64bits(metric.Value))
	}
	return ID(producerID, run.Time, string(values))
}
