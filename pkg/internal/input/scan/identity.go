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
	// usualHashed is room for most of what is hashed, and little enough to stay on the stack.
	usualHashed = 256
)

// ID hashes parts to a value for [record.Run.Run]. Saved records are matched
// with new ones by these values, so the way to make them must not change.
func ID(parts ...string) string {
	data := make([]byte, 0, usualHashed)
	for _, part := range parts {
		data = append(data, part...)
		data = append(data, 0)
	}
	return digest(data)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:idSize])
}

// identity names the run that is being emitted. Without a producer's id, its place in the file stands in.
func (in *Input) identity(run *record.Run, producerID string) string {
	if producerID != "" {
		return RunID(run, producerID)
	}

	data := make([]byte, 0, usualHashed)
	data = append(data, in.File.Name...)
	data = append(data, '#')
	data = strconv.AppendInt(data, int64(in.emitted), 10)
	return digest(appendResults(data, run))
}

// RunID names a finished run by its time, the values of its metrics and its producer's id.
// A reader that fills in a [Draft] does not need it.
func RunID(run *record.Run, producerID string) string {
	data := make([]byte, 0, usualHashed)
	data = append(data, producerID...)
	return digest(appendResults(data, run))
}

// appendResults appends a run's time and values to its producer's id. Each of the three ends in a zero, as in [ID].
func appendResults(data []byte, run *record.Run) []byte {
	data = append(data, 0)
	data = append(data, run.Time...)
	data = append(data, 0)
	for _, metric := range run.Metrics {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(metric.Value))
	}
	return append(data, 0)
}
