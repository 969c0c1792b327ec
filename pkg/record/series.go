package record

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"bx/pkg/internal/base/jsonscalar"
)

// A Series is a list of numbers in which NaN stands for a missing one, null in JSON.
type Series []float64

// MarshalJSON writes a JSON array.
func (s Series) MarshalJSON() ([]byte, error) { return s.append(make([]byte, 0, 2+12*len(s))), nil }

func (s Series) append(dst []byte) []byte {
	dst = append(dst, '[')
	for i, x := range s {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = jsonscalar.AppendNumber(dst, x)
	}
	return append(dst, ']')
}

// UnmarshalJSON reads an array of numbers and nulls.
func (s *Series) UnmarshalJSON(data []byte) (err error) {
	*s, err = parseSeries(string(bytes.TrimSpace(data)))
	return err
}

func parseSeries(raw string) (Series, error) {
	if raw == "null" {
		return nil, nil
	}
	numbers, ok := jsonscalar.Numbers(raw)
	if !ok {
		return nil, fmt.Errorf("want an array of numbers, got %.40s", raw)
	}
	return numbers, nil
}

// An Interval is [Low, High] in JSON. An unbounded end is infinite here and null there.
type Interval struct{ Low, High float64 }

// MarshalJSON writes a two-element array.
func (i Interval) MarshalJSON() ([]byte, error) { return Series{i.Low, i.High}.MarshalJSON() }

// UnmarshalJSON reads a two-element array.
func (i *Interval) UnmarshalJSON(data []byte) error {
	var ends Series
	if err := ends.UnmarshalJSON(data); err != nil {
		return err
	}
	if len(ends) != 2 {
		return errors.New("an interval must be [low, high]")
	}
	*i = Interval{ends[0], ends[1]}
	if math.IsNaN(i.Low) {
		i.Low = math.Inf(-1)
	}
	if math.IsNaN(i.High) {
		i.High = math.Inf(1)
	}
	return nil
}
