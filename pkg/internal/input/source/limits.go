package source

import "fmt"

// Limits bound what one input may cost. Sizes are in bytes.
type Limits struct {
	// Size bounds a file after decompression.
	Size int64
	// Value bounds what is held in memory at once: a line, a kept JSON value,
	// or an archive that cannot be read in place.
	Value int64
	// Window bounds the history that a zstd stream may demand.
	Window int64
	// Keys bounds the config keys of one record, unless it is 0.
	Keys int
}

// DefaultMaxValue is the default of [Limits.Value].
const DefaultMaxValue = 256 << 20

// DefaultLimits lie far above real use.
func DefaultLimits() Limits {
	return Limits{Size: 64 << 30, Value: DefaultMaxValue, Window: 128 << 20, Keys: 1000}
}

// CheckKeys returns an error if a config has too many keys.
func (l *Limits) CheckKeys(count int) error {
	if l.Keys == 0 || count <= l.Keys {
		return nil
	}
	return tooManyKeys(l.Keys)
}

func tooManyKeys(limit int) error {
	return fmt.Errorf("the record has over %d config keys; raise --max-keys if that is right", limit)
}
