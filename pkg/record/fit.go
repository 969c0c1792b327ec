package record

// The values of [Fit.Model].
const (
	ModelPoly = "poly"
	ModelUSL  = "usl"
)

// A Fit is one trendline.
type Fit struct {
	Config Fields `json:"config"`
	X      string `json:"x"`
	Y      string `json:"y"`
	XUnit  string `json:"x_unit,omitempty"`
	YUnit  string `json:"y_unit,omitempty"`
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

	Points []FitPoint `json:"points"`
	// Excluded are the points that were not fitted.
	Excluded []ExcludedPoint `json:"excluded,omitempty"`
	Curve    *Curve          `json:"curve,omitempty"`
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

// An ExcludedPoint is a failed run, or one without a number for x.
type ExcludedPoint struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
	// Verdict is set for a step of a load test.
	Verdict string `json:"verdict,omitempty"`
	Reason  string `json:"reason"`
}

// A Peak is the load at which throughput is highest.
type Peak struct {
	Load       float64 `json:"load"`
	Throughput float64 `json:"throughput"`
}

// A Curve is a fit at even steps over the range of its points, or on to a peak
// not far beyond. Low and High bound its 95% confidence band, where there is one.
type Curve struct {
	X    Series `json:"x"`
	Y    Series `json:"y"`
	Low  Series `json:"low,omitempty"`
	High Series `json:"high,omitempty"`
}
