package powersched

// A Panel is one trendline of a sweep: the metric Y against X, which is a config key or another metric.
type Panel struct {
	X, Y string
}

// Panels returns the trendlines by which a powersched sweep is judged, in the order in which they are drawn.
func Panels() []Panel {
	return []Panel{
		{X: "lambda", Y: "occupancy"},
		{X: "occupancy", Y: "savings"},
		{X: "occupancy", Y: "savings_off"},
		{X: "lambda", Y: "completion"},
		{X: "occupancy", Y: "effective_savings"},
		{X: "occupancy", Y: "effective_savings_off"},
		{X: "occupancy", Y: "cost_per_1k_delta"},
		{X: "occupancy", Y: "cost_per_1k_delta_off"},
		{X: "occupancy", Y: "power_delta_off"},
		{X: "lambda", Y: "baseline_occupancy"},
		{X: "lambda", Y: "arrivals"},
		{X: "lambda", Y: "dropped_delta"},
	}
}
