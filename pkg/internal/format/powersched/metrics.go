package powersched

import (
	"math"

	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// hoursPerEpisode is two weeks.
const hoursPerEpisode = 14 * 24

// neither is the direction of a metric for which more is neither better nor worse.
const neither = ""

// ownFigures give an episode's own share of the money and jobs, which its line may give as running totals.
type ownFigures struct {
	episode *episode
	// before is the episode whose totals are to be subtracted, or nil if there is nothing to subtract.
	before *episode
}

func (o ownFigures) at(key string, place int) float64 {
	if o.before == nil {
		return o.episode.at(key, place)
	}
	return o.episode.at(key, place) - o.before.at(key, place)
}

func (o ownFigures) get(key string) float64 {
	return o.at(key, ofAgent)
}

// completion returns the share of the submitted jobs that were completed, where 1 is all.
func (o ownFigures) completion() float64 {
	return o.at("Jobs", completedJobs) / o.at("Jobs", submittedJobs)
}

// addMainMetrics adds the metrics by which an evaluation is graded.
func addMainMetrics(run *scan.Draft, own ownFigures) {
	add(run, "occupancy", own.episode.get("Agent Occupancy (Nodes)"), "%", neither)
	add(run, "savings", own.at("Savings", againstBaseline), "€", record.Higher)
	add(run, "savings_off", own.at("Savings", againstBaselineOff), "€", record.Higher)
	add(run, "completion", 100*own.completion(), "%", record.Higher)
}

// addDetailMetrics adds the other metrics that powersched's own analysis shows.
func addDetailMetrics(run *scan.Draft, own ownFigures, ev *evaluation) {
	e := own.episode

	extraWait := ev.agentWait - ev.baselineWait
	effective := effectiveSavings(own, againstBaseline, extraWait)
	effectiveOff := effectiveSavings(own, againstBaselineOff, extraWait)
	addUngraded(run, "effective_savings", effective, "€", record.Higher)
	addUngraded(run, "effective_savings_off", effectiveOff, "€", record.Higher)

	addUngraded(run, "occupancy_cores", e.get("Agent Occupancy (Cores)"), "%", neither)
	addUngraded(run, "baseline_occupancy", e.get("Baseline Occupancy (Nodes)"), "%", neither)
	addUngraded(run, "baseline_occupancy_cores", e.get("Baseline Occupancy (Cores)"), "%", neither)

	addUngraded(run, "cost_per_1k_delta", percentBelow(e, "CostPer1kCompleted", ofBaseline), "%", record.Higher)
	addUngraded(run, "cost_per_1k_delta_off", percentBelow(e, "CostPer1kCompleted", ofBaselineOff), "%", record.Higher)
	addUngraded(run, "power_delta_off", percentBelow(e, "Power", ofBaselineOff), "%", record.Higher)

	addUngraded(run, "arrivals", own.at("Jobs", submittedJobs)/hoursPerEpisode, "jobs/h", neither)
	addUngraded(run, "dropped", droppedJobs(e), "jobs", record.Lower)
	if e.has("Dropped") {
		addUngraded(run, "lost", e.get("Lost"), "jobs", record.Lower)
	}

	// These cover the whole evaluation, and so are the same in each of its episodes.
	addUngraded(run, "dropped_delta", ev.agentDropped-ev.baselineDropped, "jobs", record.Lower)
	addUngraded(run, "wait", ev.agentWait, "h", neither)
	addUngraded(run, "baseline_wait", ev.baselineWait, "h", neither)
}

// addExtraMetrics adds the metrics that are kept only on request.
func addExtraMetrics(run *scan.Draft, own ownFigures) {
	e := own.episode

	// The generations differ in what they call the agent's cost.
	addExtra(run, "cost", own.get("Agent Cost"), "€")
	addExtra(run, "cost", own.get("Cost"), "€")
	addExtra(run, "baseline_cost", own.get("Baseline Cost"), "€")
	addExtra(run, "baseline_off_cost", own.get("Baseline Off"), "€")

	addExtra(run, "power", e.get("Power"), "MWh")
	addExtra(run, "mean_price", e.get("MeanPrice"), "€/MWh")
	addExtra(run, "max_queue", e.get("EpisodeMaxQueue"), "jobs")
	addExtra(run, "reward", e.get("Reward"), "")

	// Later generations also give the costs under a proportional model of power.
	savings := e.at("PropSavings", againstBaseline)
	savingsOff := e.at("PropSavings", againstBaselineOff)
	addExtra(run, "prop_savings", savings, "€")
	addExtra(run, "prop_savings_off", savingsOff, "€")
	addExtra(run, "prop_savings_pct", 100*savings/e.at("PropCost", ofBaseline), "%")
	addExtra(run, "prop_savings_pct_off", 100*savingsOff/e.at("PropCost", ofBaselineOff), "%")
	addExtra(run, "prop_power_delta_off", percentBelow(e, "PropPower", ofBaselineOff), "%")
}

// minDivisor is the least divisor that is taken to be above zero, in spite of rounding.
const minDivisor = 1e-12

// effectiveSavings discounts savings for the jobs that were not completed, and
// for the hours that jobs waited beyond the baseline's. The formula is
// powersched's. It is undefined if the agent's wait is shorter by an hour or more.
func effectiveSavings(own ownFigures, against int, extraWait float64) float64 {
	divisor := extraWait + 1
	if divisor <= minDivisor {
		return math.NaN()
	}
	completion := own.completion()
	return own.at("Savings", against) * completion * completion / divisor
}

// percentBelow returns how far the agent's figure lies below a baseline's, in percent of the baseline's.
func percentBelow(e *episode, key string, baseline int) float64 {
	base := e.at(key, baseline)
	return 100 * (base - e.at(key, ofAgent)) / base
}

// droppedJobs reads the field that some generations call Lost, and others Dropped.
// On a line with both, they are different counts.
func droppedJobs(e *episode) float64 {
	if e.has("Dropped") {
		return e.get("Dropped")
	}
	return e.get("Lost")
}

// add gives a run a metric and its direction. It leaves out one that the log lacks, or that is undefined.
func add(run *scan.Draft, name string, value float64, unit, better string) {
	if !isFinite(value) {
		return
	}
	run.AddMetric(name, value, unit)
	if better != neither {
		run.Better.Set(name, better)
	}
}

// addUngraded is add for a metric whose spread does not count towards a grade.
func addUngraded(run *scan.Draft, name string, value float64, unit, better string) {
	if !isFinite(value) {
		return
	}
	add(run, name, value, unit, better)
	run.Ungraded = append(run.Ungraded, name)
}

// addExtra is addUngraded for a metric that only --all shows.
func addExtra(run *scan.Draft, name string, value float64, unit string) {
	if !run.WantsExtra() || !isFinite(value) {
		return
	}
	run.AddExtra(name, value, unit)
	run.Ungraded = append(run.Ungraded, name)
}

func isFinite(x float64) bool {
	return !math.IsNaN(x) && !math.IsInf(x, 0)
}

// flagRunningRatios marks the ratios of running totals, from which an episode's own cannot be recovered.
func flagRunningRatios(run *scan.Draft) {
	for _, name := range []string{"cost_per_1k_delta", "cost_per_1k_delta_off"} {
		if _, ok := run.Metrics.Lookup(name); !ok {
			continue
		}
		run.Flags = append(run.Flags, record.Flag{
			Type:    record.FlagNote,
			Metric:  name,
			Message: "in cumulative logs the cost per 1,000 jobs is a running figure, so its spread is too small",
		})
	}
}
