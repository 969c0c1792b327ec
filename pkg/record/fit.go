package record

import "bx/pkg/internal/base/jsoncodec"

// The values of [Fit.Model].
const (
	ModelPoly = "poly"
	ModelUSL  = "usl"
)

// A Fit is one trendline.
type Fit struct {
	Config Fields `json:"config"`
	// X and Y name the metrics or config keys along the two axes.
	X     string `json:"x"`
	Y     string `json:"y"`
	XUnit string `json:"x_unit,omitempty"`
	YUnit string `json:"y_unit,omitempty"`
	// Axis names the swept key where X is something else; each point's At is its value.
	Axis   string `json:"axis,omitempty"`
	Model  string `json:"model"`
	Degree int    `json:"degree,omitempty"`
	// Coefficients start with the constant term; for ModelUSL they are gamma, alpha and beta.
	Coefficients Series   `json:"coefficients"`
	StdErr       Series   `json:"stderr"`
	R2           *float64 `json:"r2"`
	ResidualStd  *float64 `json:"residual_std"`
	// Peak is where a ModelUSL curve is highest, nil if it never turns down.
	Peak  *Peak  `json:"peak,omitempty"`
	Flags []Flag `json:"flags,omitempty"`
	// Roles says what some keys of Config mean.
	Roles Roles `json:"roles,omitempty"`

	// Points are what the curve was fitted to.
	Points []FitPoint `json:"points"`
	// Excluded are the points that were not fitted.
	Excluded []ExcludedPoint `json:"excluded,omitempty"`
	Curve    *Curve          `json:"curve,omitempty"`
}

func (f *Fit) fields(o jsoncodec.Object) {
	fieldsCodec.Field(o, "config", &f.Config)
	stringCodec.Field(o, "x", &f.X)
	stringCodec.Field(o, "y", &f.Y)
	stringCodec.Optional(o, "x_unit", &f.XUnit)
	stringCodec.Optional(o, "y_unit", &f.YUnit)
	stringCodec.Optional(o, "axis", &f.Axis)
	stringCodec.Field(o, "model", &f.Model)
	intCodec.Optional(o, "degree", &f.Degree)
	seriesCodec.Field(o, "coefficients", &f.Coefficients)
	seriesCodec.Field(o, "stderr", &f.StdErr)
	floatPointerCodec.Field(o, "r2", &f.R2)
	floatPointerCodec.Field(o, "residual_std", &f.ResidualStd)
	peakPointerCodec.Optional(o, "peak", &f.Peak)
	flagListCodec.Optional(o, "flags", &f.Flags)
	stringMapCodec.Optional(o, "roles", &f.Roles)
	fitPointListCodec.Field(o, "points", &f.Points)
	excludedPointListCodec.Optional(o, "excluded", &f.Excluded)
	curvePointerCodec.Optional(o, "curve", &f.Curve)
}

// Kind returns "fit".
func (*Fit) Kind() string { return "fit" }

// A FitPoint is the mean of N runs, with their deviations.
type FitPoint struct {
	X    float64  `json:"x"`
	Y    float64  `json:"y"`
	XStd *float64 `json:"x_std"`
	YStd *float64 `json:"y_std"`
	N    int      `json:"n"`
	At   *float64 `json:"at,omitempty"`
}

func (f *FitPoint) fields(o jsoncodec.Object) {
	floatCodec.Field(o, "x", &f.X)
	floatCodec.Field(o, "y", &f.Y)
	floatPointerCodec.Field(o, "x_std", &f.XStd)
	floatPointerCodec.Field(o, "y_std", &f.YStd)
	intCodec.Field(o, "n", &f.N)
	floatPointerCodec.Optional(o, "at", &f.At)
}

// An ExcludedPoint is a failed run, or one without a number for x.
type ExcludedPoint struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
	// Verdict is set for a step of a load test.
	Verdict string `json:"verdict,omitempty"`
	Reason  string `json:"reason"`
}

func (e *ExcludedPoint) fields(o jsoncodec.Object) {
	floatPointerCodec.Field(o, "x", &e.X)
	floatPointerCodec.Field(o, "y", &e.Y)
	stringCodec.Optional(o, "verdict", &e.Verdict)
	stringCodec.Field(o, "reason", &e.Reason)
}

// A Peak is the load at which throughput is highest.
type Peak struct {
	Load       float64 `json:"load"`
	Throughput float64 `json:"throughput"`
}

func (p *Peak) fields(o jsoncodec.Object) {
	floatCodec.Field(o, "load", &p.Load)
	floatCodec.Field(o, "throughput", &p.Throughput)
}

// A Curve is a fit at even steps over the range of its points, or on to a peak
// not far beyond. Low and High bound its 95% confidence band, where there is one.
type Curve struct {
	X    Series `json:"x"`
	Y    Series `json:"y"`
	Low  Series `json:"low,omitempty"`
	High Series `json:"high,omitempty"`
}

func (c *Curve) fields(o jsoncodec.Object) {
	seriesCodec.Field(o, "x", &c.X)
	seriesCodec.Field(o, "y", &c.Y)
	seriesCodec.Optional(o, "low", &c.Low)
	seriesCodec.Optional(o, "high", &c.High)
}
