package source

// Limits bound what one input may cost, in bytes.
type Limits struct {
	// Size bounds a file after decompression.
	Size int64
	// Value bounds what is held in memory at once: a line, a kept JSON value,
	// or an archive that cannot be read in place.
	Value int64
	// Window bounds the history that a zstd stream may demand.
	Window int64
}

// DefaultMaxValue is the default of [Limits.Value].
const DefaultMaxValue = 256 << 20

// DefaultLimits lie far above real use.
func DefaultLimits() Limits {
	return Limits{Size: 64 << 30, Value: DefaultMaxValue, Window: 128 << 20}
}
