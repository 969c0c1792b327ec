package powersched

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// fullLog has one episode with every field, and a summary.
const fullLog = "Episode 1: Agent Cost=€900, Baseline Cost=€1,000 | Baseline Off=€950, Savings=€100/€50, " +
	"Power=9.0/12.0/10.0 MWh, MeanPrice=100.00/83.33/95.00 €/MWh, CostPer1kCompleted=60.0/80.0/75.0 €/1k, " +
	"Jobs=336/672 (50%), EpisodeMaxQueue=5, Lost=3, " +
	"Agent Occupancy (Cores)=30.00%, Baseline Occupancy (Cores)=28.00%, " +
	"Agent Occupancy (Nodes)=40.00%, Baseline Occupancy (Nodes)=38.00%, " +
	"PropPower=7.0/9.0/8.0 MWh, PropCost=€700/€1000/€800, PropSavings=€300/€100\n" +
	"Average Wait Time: 2.5 hours\n" +
	"Average Wait Time: 1.5 hours\n" +
	"Average Wait Time: 9.0 hours\n" +
	"Dropped Jobs (Agent): 3\n" +
	"Dropped Jobs (Baseline): 1\n"

func TestEveryMetricOfAnEpisode(t *testing.T) {
	wants := map[string]float64{
		"occupancy":   40,
		"savings":     100,
		"savings_off": 50,
		"completion":  50,

		// Half of the jobs were completed, and they waited an hour longer: 0.5² / (1 + 1) = 1/8.
		"effective_savings":     12.5,
		"effective_savings_off": 6.25,

		"occupancy_cores":          30,
		"baseline_occupancy":       38,
		"baseline_occupancy_cores": 28,
		"cost_per_1k_delta":        25,
		"cost_per_1k_delta_off":    20,
		"power_delta_off":          10,
		"arrivals":                 2,
		"dropped":                  3,
		"dropped_delta":            2,
		"wait":                     2.5,
		"baseline_wait":            1.5,

		"cost":                 900,
		"baseline_cost":        1000,
		"baseline_off_cost":    950,
		"power":                9,
		"mean_price":           100,
		"max_queue":            5,
		"prop_savings":         300,
		"prop_savings_off":     100,
		"prop_savings_pct":     30,
		"prop_savings_pct_off": 12.5,
		"prop_power_delta_off": 12.5,
	}

	run := testLog{text: fullLog, all: true}.read(t).runs[0]
	if len(run.Metrics) != len(wants) {
		t.Errorf("got %d metrics, want %d: %v", len(run.Metrics), len(wants), run.Metrics)
	}
	for name, want := range wants {
		fixture.Near(t, name, run.Metrics.Get(name), want, 1e-12)
	}
}

func TestOnlyTheMainMetricsAreGraded(t *testing.T) {
	run := testLog{text: fullLog, all: true}.read(t).runs[0]

	var graded []string
	for _, metric := range run.Metrics {
		if !slices.Contains(run.Ungraded, metric.Key) {
			graded = append(graded, metric.Key)
		}
	}
	wantList(t, "graded", graded, "occupancy", "savings", "savings_off", "completion")
}

func TestMetricsHaveADirectionWhereThereIsOne(t *testing.T) {
	better := testLog{text: fullLog}.read(t).runs[0].Better
	got := []string{better.Get("savings"), better.Get("dropped_delta"), better.Get("occupancy")}
	wantList(t, "directions", got, record.Higher, record.Lower, "")
}

func TestExtraMetricsComeOnRequestAndKeepTheRunsName(t *testing.T) {
	usual := testLog{text: fullLog}.read(t)
	all := testLog{text: fullLog, all: true}.read(t)

	wantList(t, "cost", usual.values("cost"))
	if usual.runs[0].Run != all.runs[0].Run {
		t.Errorf("the run is named %s and %s", usual.runs[0].Run, all.runs[0].Run)
	}
}

func TestEffectiveSavingsAreUndefinedForAMuchShorterWait(t *testing.T) {
	found := testLog{text: strings.Replace(fullLog, "2.5 hours", "0.25 hours", 1)}.read(t)
	wantList(t, "wait", found.values("wait"), 0.25)
	wantList(t, "effective savings", found.values("effective_savings"))
}

func TestRunningTotalsBecomeEachEpisodesOwn(t *testing.T) {
	text := episodeLine(1, "Savings=€100/€50, CostPer1kCompleted=60/80/n/a, Jobs=672/672, Dropped=4") +
		episodeLine(2, "Savings=€80/€-20, CostPer1kCompleted=60/80/n/a, Jobs=1008/1344, Dropped=3")
	found := testLog{text: text, scope: Cumulative}.read(t)

	wantList(t, "savings", found.values("savings"), 100, -20)
	wantList(t, "savings_off", found.values("savings_off"), 50, -70)
	wantList(t, "completion", found.values("completion"), 100, 50)
	wantList(t, "dropped, which is never a total", found.values("dropped"), 4, 3)

	flags := found.runs[1].Flags
	if len(flags) != 1 || flags[0].Metric != "cost_per_1k_delta" {
		t.Errorf("the flags are %v", flags)
	}
}
