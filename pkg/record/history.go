package record

import "bx/pkg/internal/base/jsoncodec"

// ByRun is the [History.By] of points that are not the values of a key.
const ByRun = "run"

// The values of [History.Order] that name no key.
const (
	// OrderTime means that the points stand in the order of their first runs.
	OrderTime = "time"
	// OrderPath means that they stand in the order of the dates or numbers in the paths of their files.
	OrderPath = "path"
	// OrderInput means that they stand as the input lists them.
	OrderInput = "input"
)

// A History follows one metric of one configuration through time.
type History struct {
	// Config lacks By, and the keys that only restate it.
	Config   Fields `json:"config"`
	Metric   string `json:"metric"`
	Unit     string `json:"unit,omitempty"`
	Better   string `json:"better,omitempty"`
	Ungraded bool   `json:"ungraded,omitempty"`
	// By is the key of which each point is a value, or ByRun.
	By string `json:"by"`
	// Order is what put the points in order: OrderTime, OrderPath, OrderInput or a key.
	Order string `json:"order,omitempty"`

	// Level is that of the points since the last change. Noise is the deviation of one point, in percent.
	// Both are nil if no changes were sought, and Reason then says why.
	Level  *float64 `json:"level"`
	Noise  *float64 `json:"noise"`
	Reason string   `json:"reason,omitempty"`
	// Ended says that other results go on after the last of these points.
	Ended bool `json:"ended,omitempty"`
	// Changes are in the order of their indexes.
	Changes []Change `json:"changes"`

	// Gate is set for the metrics that a gate judged. GateReason says why it did not pass.
	Gate       string `json:"gate,omitempty"`
	GateReason string `json:"gate_reason,omitempty"`
	// Check is what the gate compared, if it got that far.
	Check *HistoryCheck `json:"check,omitempty"`

	Flags []Flag `json:"flags,omitempty"`
	// Roles says what some keys of Config mean.
	Roles Roles `json:"roles,omitempty"`
	// Points has the oldest first.
	Points []HistoryPoint `json:"points"`
}

func (h *History) fields(o jsoncodec.Object) {
	fieldsCodec.Field(o, "config", &h.Config)
	stringCodec.Field(o, "metric", &h.Metric)
	stringCodec.Optional(o, "unit", &h.Unit)
	stringCodec.Optional(o, "better", &h.Better)
	boolCodec.Optional(o, "ungraded", &h.Ungraded)
	stringCodec.Field(o, "by", &h.By)
	stringCodec.Optional(o, "order", &h.Order)
	floatPointerCodec.Field(o, "level", &h.Level)
	floatPointerCodec.Field(o, "noise", &h.Noise)
	stringCodec.Optional(o, "reason", &h.Reason)
	boolCodec.Optional(o, "ended", &h.Ended)
	changeListCodec.Field(o, "changes", &h.Changes)
	stringCodec.Optional(o, "gate", &h.Gate)
	stringCodec.Optional(o, "gate_reason", &h.GateReason)
	historyCheckPointerCodec.Optional(o, "check", &h.Check)
	flagListCodec.Optional(o, "flags", &h.Flags)
	stringMapCodec.Optional(o, "roles", &h.Roles)
	historyPointListCodec.Field(o, "points", &h.Points)
}

// Kind returns "history".
func (*History) Kind() string { return "history" }

// A HistoryPoint is the median of the N runs that have one value of [History.By].
type HistoryPoint struct {
	At Value `json:"at"`
	// Time is that of the first run at this point, of any configuration.
	Time  string  `json:"time,omitempty"`
	Value float64 `json:"value"`
	N     int     `json:"n"`
}

func (p *HistoryPoint) fields(o jsoncodec.Object) {
	valueCodec.Field(o, "at", &p.At)
	stringCodec.Optional(o, "time", &p.Time)
	floatCodec.Field(o, "value", &p.Value)
	intCodec.Field(o, "n", &p.N)
}

// A Change is a lasting move of a history from one level to another.
type Change struct {
	// Index, from 0, is that of the first point at the new level. At and Time are that point's.
	Index int    `json:"index"`
	At    Value  `json:"at"`
	Time  string `json:"time,omitempty"`
	// Previous is the last point at the old level. The cause lies after it.
	Previous Value `json:"previous"`

	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Percent is nil if Before is 0.
	Percent *float64 `json:"percent"`
	// Firm says that the change also passes a test that allows for all the histories of the input.
	Firm bool `json:"firm"`
	// Verdict is Better, Worse or Changed.
	Verdict string `json:"verdict"`
	// Differs holds the old and the new value of each setting or circumstance that changed at the same point.
	Differs Map[[]Value] `json:"differs,omitempty"`
}

func (c *Change) fields(o jsoncodec.Object) {
	intCodec.Field(o, "index", &c.Index)
	valueCodec.Field(o, "at", &c.At)
	stringCodec.Optional(o, "time", &c.Time)
	valueCodec.Field(o, "previous", &c.Previous)
	floatCodec.Field(o, "before", &c.Before)
	floatCodec.Field(o, "after", &c.After)
	floatPointerCodec.Field(o, "percent", &c.Percent)
	boolCodec.Field(o, "firm", &c.Firm)
	stringCodec.Field(o, "verdict", &c.Verdict)
	valueListMapCodec.Optional(o, "differs", &c.Differs)
}

// A HistoryCheck is a gate's comparison of the two newest values with those before them.
type HistoryCheck struct {
	// Reference is the median of the points that came before, and Limit the worst value that passes.
	Reference float64 `json:"reference"`
	Limit     float64 `json:"limit"`
	// Allowed is the distance from Reference to Limit, in percent. It is nil if Reference is 0.
	Allowed *float64 `json:"allowed"`
	// Margin is the least distance that the user asked for, in percent.
	Margin   float64 `json:"margin"`
	Previous float64 `json:"previous"`
	Newest   float64 `json:"newest"`
	// Rerun says that Previous and Newest are two jobs at the last point.
	Rerun bool `json:"rerun,omitempty"`
}

func (c *HistoryCheck) fields(o jsoncodec.Object) {
	floatCodec.Field(o, "reference", &c.Reference)
	floatCodec.Field(o, "limit", &c.Limit)
	floatPointerCodec.Field(o, "allowed", &c.Allowed)
	floatCodec.Field(o, "margin", &c.Margin)
	floatCodec.Field(o, "previous", &c.Previous)
	floatCodec.Field(o, "newest", &c.Newest)
	boolCodec.Optional(o, "rerun", &c.Rerun)
}

var (
	changeListCodec          = jsoncodec.List(jsoncodec.Struct((*Change).fields))
	historyCheckPointerCodec = jsoncodec.Pointer(jsoncodec.Struct((*HistoryCheck).fields))
	historyPointListCodec    = jsoncodec.List(jsoncodec.Struct((*HistoryPoint).fields))
)
