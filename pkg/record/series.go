package record

import (
	"errors"
	"fmt"
	"math"

	"bx/pkg/internal/base/jsoncodec"
)

// A Series is a list of numbers in which NaN stands for a missing one, null in JSON.
type Series []float64

// MarshalJSON writes a JSON array.
func (s Series) MarshalJSON() ([]byte, error) { return marshal(seriesCodec, s) }

// UnmarshalJSON reads an array of numbers and nulls.
func (s *Series) UnmarshalJSON(data []byte) error { return unmarshal(seriesCodec, data, s) }

func writeSeries(w *jsoncodec.Writer, s Series) { w.Numbers(s) }

func readSeries(r *jsoncodec.Reader) Series {
	if r.Null() {
		return nil
	}

	numbers, ok := r.TryNumbers()
	if !ok {
		r.Fail(fmt.Errorf("want an array of numbers, got %.40s", r.Raw()))
	}
	return numbers
}

// An Interval is [Low, High] in JSON. An unbounded end is infinite here and null there.
type Interval struct{ Low, High float64 }

// MarshalJSON writes a two-element array.
func (i Interval) MarshalJSON() ([]byte, error) { return marshal(intervalCodec, i) }

// UnmarshalJSON reads a two-element array.
func (i *Interval) UnmarshalJSON(data []byte) error { return unmarshal(intervalCodec, data, i) }

func writeInterval(w *jsoncodec.Writer, interval *Interval) {
	w.Numbers([]float64{interval.Low, interval.High})
}

func readInterval(r *jsoncodec.Reader, into *Interval) {
	ends := readSeries(r)
	if len(ends) != 2 {
		r.Fail(errors.New("an interval must be [low, high]"))
		return
	}

	*into = Interval{Low: ends[0], High: ends[1]}
	if math.IsNaN(into.Low) {
		into.Low = math.Inf(-1)
	}
	if math.IsNaN(into.High) {
		into.High = math.Inf(1)
	}
}
