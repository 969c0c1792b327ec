package powersched

import (
	"math"
	"regexp"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const hoursPerEpisode = 336

var lambdaInName = regexp.MustCompile(`(?i)lambda[_=-]?(\d+(?:\.\d+)?)`)

func (l *evaluation) emit(in *scan.Input, scope Scope, all bool) (err error) {
	if scope == Detect {
		if scope, err = l.detectScope(); err != nil {
			return err
		}
	}
	if l.lastSeen < l.promised {
		in.Problem(l.episodes[len(l.episodes)-1].line, "the log ends after episode %d of %d", l.lastSeen, l.promised)
	}
	for i, e := range l.episodes {
		own := e.get
		if scope == Cumulative && e.number > 1 {
			before := &episode{}
			if i > 0 && l.episodes[i-1].number == e.number-1 {
				before = l.episodes[i-1]
			} else {
				in.Problem(e.line, "episode %d is missing, so this one's savings and completion cannot be told from the running totals", e.number-1)
			}
			own = func(key string, index int) float64 { return e.get(key, index) - before.get(key, index) }
		}
		run := newRun(in.File)
		run.Meta.Set("episode", record.Number(float64(e.number)))
		run.Roles.Set("episode", record.RolePerRun)
		l.addMetrics(run, e, own)
		if in.Identify(run, ""); all {
			addOtherMetrics(run, e, own)
		}
		if scope == Cumulative {
			flagRunningValues(run)
		}
		if in.Emit(run); run.Axis == "" {
			in.Sink.Note(in.File.Name + ": the file's name gives no lambda, as lambda_2000.log would; give --set lambda=N")
		}
	}
	return nil
}

func newRun(file *source.File) *record.Run {
	run := &record.Run{Axis: "lambda", InOrder: true}
	if !file.IsPipe() {
		sweep := strings.TrimSuffix(strings.TrimSuffix(file.Dir(), "/logs"), "!logs")
		if sweep == "logs" {
			sweep = "."
		}
		run.Config.Set("sweep", record.Text(sweep))
		run.Roles.Set("sweep", record.RolePath)
	}
	if parts := lambdaInName.FindStringSubmatch(file.Base()); parts != nil {
		run.Config.Set("lambda", record.Number(parseNumber(parts[1])))
	}
	return run
}

// below returns how far the agent's value lies below a baseline's, in percent of that.
func below(e *episode, key string, baseline int) float64 {
	return 100 * (e.get(key, baseline) - e.get(key, 0)) / e.get(key, baseline)
}

// addMetrics takes own to read what the line may give as a running total.
func (l *evaluation) addMetrics(run *record.Run, e *episode, own func(string, int) float64) {
	run.AddMetric("occupancy", e.get("Agent Occupancy (Nodes)", 0), "%")
	run.AddMetric("savings", own("Savings", 0), "€")
	run.AddMetric("savings_off", own("Savings", 1), "€")
	completion := own("Jobs", 0) / own("Jobs", 1)
	run.AddMetric("completion", 100*completion, "%")
	graded, waitDelta := len(run.Metrics), l.agentWait-l.baselineWait
	if waitDelta+1 > 1e-12 {
		run.AddMetric("effective_savings", own("Savings", 0)*completion*completion/(waitDelta+1), "€")
		run.AddMetric("effective_savings_off", own("Savings", 1)*completion*completion/(waitDelta+1), "€")
	}
	run.AddMetric("occupancy_cores", e.get("Agent Occupancy (Cores)", 0), "%")
	run.AddMetric("baseline_occupancy", e.get("Baseline Occupancy (Nodes)", 0), "%")
	run.AddMetric("baseline_occupancy_cores", e.get("Baseline Occupancy (Cores)", 0), "%")
	run.AddMetric("cost_per_1k_delta", below(e, "CostPer1kCompleted", 1), "%")
	run.AddMetric("cost_per_1k_delta_off", below(e, "CostPer1kCompleted", 2), "%")
	run.AddMetric("power_delta_off", below(e, "Power", 2), "%")
	run.AddMetric("arrivals", own("Jobs", 1)/hoursPerEpisode, "jobs/h")
	run.AddMetric("dropped", e.get("Dropped", 0), "jobs")
	run.AddMetric("dropped", e.get("Lost", 0), "jobs")
	// These cover the whole evaluation, and so are the same in each of its episodes.
	run.AddMetric("dropped_delta", l.agentDropped-l.baselineDropped, "jobs")
	run.AddMetric("wait", l.agentWait, "h")
	run.AddMetric("baseline_wait", l.baselineWait, "h")
	for i, metric := range run.Metrics {
		if i >= graded {
			run.Ungraded = append(run.Ungraded, metric.Key)
		}
		if name := metric.Key; strings.Contains(name, "savings") || name == "completion" || strings.Contains(name, "_delta") && name != "dropped_delta" {
			run.Better.Set(name, record.Higher)
		} else if strings.HasPrefix(name, "dropped") {
			run.Better.Set(name, record.Lower)
		}
	}
}

func addOtherMetrics(run *record.Run, e *episode, own func(string, int) float64) {
	add := func(name string, value float64, unit string) {
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			run.AddMetric(name, value, unit)
			run.Ungraded = append(run.Ungraded, name)
		}
	}
	add("cost", own("Agent Cost", 0), "€")
	add("cost", own("Cost", 0), "€")
	add("baseline_cost", own("Baseline Cost", 0), "€")
	add("baseline_off_cost", own("Baseline Off", 0), "€")
	add("power", e.get("Power", 0), "MWh")
	add("mean_price", e.get("MeanPrice", 0), "€/MWh")
	add("max_queue", e.get("EpisodeMaxQueue", 0), "jobs")
	add("reward", e.get("Reward", 0), "")
	add("prop_savings", e.get("PropSavings", 0), "€")
	add("prop_savings_off", e.get("PropSavings", 1), "€")
	add("prop_savings_pct", 100*e.get("PropSavings", 0)/e.get("PropCost", 1), "%")
	add("prop_savings_pct_off", 100*e.get("PropSavings", 1)/e.get("PropCost", 2), "%")
	add("prop_power_delta_off", below(e, "PropPower", 2), "%")
}

// flagRunningValues marks the ratios of running totals, from which an episode's own cannot be recovered.
func flagRunningValues(run *record.Run) {
	for _, name := range [...]string{"cost_per_1k_delta", "cost_per_1k_delta_off"} {
		if _, ok := run.Metrics.Lookup(name); ok {
			run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Metric: name,
				Message: "in cumulative logs the cost per 1,000 jobs is a running figure, so its spread is too small"})
		}
	}
}
