package record

import (
	"strconv"

	"bx/pkg/internal/base/jsoncodec"
)

// A Limit is a bound that the user set on a metric, as in ttft_p95<500ms, and how one
// configuration stands against it.
type Limit struct {
	// Metric is the name that the records have for the metric.
	Metric string `json:"metric"`
	// Comparison is <, <=, > or >=. It, Value and Unit are as the user gave them.
	Comparison string  `json:"comparison"`
	Value      float64 `json:"value"`
	Unit       string  `json:"unit,omitempty"`
	// Bound is Value in the unit of the configuration's metric. It is nil if the metric is missing.
	Bound *float64 `json:"bound,omitempty"`
	// Met is nil if that cannot be told. Unless it is true, Reason says why.
	Met    *bool  `json:"met"`
	Reason string `json:"reason,omitempty"`
}

func (l *Limit) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "metric", &l.Metric)
	stringCodec.Field(o, "comparison", &l.Comparison)
	floatCodec.Field(o, "value", &l.Value)
	stringCodec.Optional(o, "unit", &l.Unit)
	floatPointerCodec.Optional(o, "bound", &l.Bound)
	boolPointerCodec.Field(o, "met", &l.Met)
	stringCodec.Optional(o, "reason", &l.Reason)
}

// String returns the limit as it is written after --limit.
func (l Limit) String() string {
	return l.Metric + l.Comparison + strconv.FormatFloat(l.Value, 'f', -1, 64) + l.Unit
}

// Broken reports whether the configuration is known to be past the limit.
func (l Limit) Broken() bool {
	return l.Met != nil && !*l.Met
}
