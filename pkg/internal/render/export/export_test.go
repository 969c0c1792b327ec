package export

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// csvLines returns the CSV of some records, line by line.
func csvLines(t *testing.T, records string, wide bool) []string {
	t.Helper()

	var out bytes.Buffer
	if err := CSV(&out, datasettest.Parse(t, records), wide); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestNoRecordsGiveNoOutput(t *testing.T) {
	datasettest.Equal(t, "lines", csvLines(t, "", false), "")
}

func TestAStatLeavesMissingFiguresEmpty(t *testing.T) {
	const records = `{"kind":"stat","config":{"os":"mac"},"metric":"size","n":1,"mean":0,"grade":"N/A"}
{"kind":"stat","config":{"os":"bsd"},"metric":"time","unit":"s","n":3,"mean":10,"std":1,"cv":10,"grade":"Poor",` +
		`"cv_ci":[5,null],"cv_range":[4,null],` +
		`"runs_needed":{"likely":9,"safe":20},"overall":{"avg_cv":10,"letter":"C"},` +
		`"flags":[{"type":"drift","message":"it rises"},{"type":"note","message":"hm"}]}`

	datasettest.Equal(t, "lines", csvLines(t, records, false),
		"os,metric,unit,n,mean,std,cv,grade,median,min,max,cv_ci_low,cv_ci_high,mean_ci_low,mean_ci_high,"+
			"settled,runs_needed_likely,runs_needed_safe,avg_cv,letter,reason,dropped,flags,cv_range_low,cv_range_high",
		"mac,size,,1,0,,,N/A,,,,,,,,false,,,,,,0,,,",
		"bsd,time,s,3,10,1,10,Poor,,,,5,,,,false,9,20,10,C,,0,drift: it rises | note: hm,4,")
}

func TestAWideColumnHasOneUnit(t *testing.T) {
	const records = `
{"kind":"stat","config":{"size":10},"metric":"cost","unit":"s","n":3,"mean":2,"std":0.5}
{"kind":"stat","config":{"size":2},"metric":"cost","unit":"ms","n":1,"mean":30}
{"kind":"stat","config":{"size":30},"metric":"cost","unit":"B","n":2,"mean":64,"std":0}`

	datasettest.Equal(t, "lines", csvLines(t, records, true),
		"size,n,cost_mean,cost_std,cost (B)_mean,cost (B)_std",
		"2,1,30,,,",
		"10,3,2000,500,,",
		"30,2,,,64,0")
}

func TestAGroupHasARowForEachRun(t *testing.T) {
	const records = `{"kind":"group","runs":[{"source":"a"},{"source":"b"}],"values":{"x":[1,null],"y":[3,4]}}`

	datasettest.Equal(t, "lines", csvLines(t, records, false), "source,run,timestamp,x,y", "a,,,1,3", "b,,,,4")
}

func TestUsersNamesGiveWayToOwnColumns(t *testing.T) {
	const records = `
{"kind":"run","source":"a","config":{"kind":"x","status":"y"},"metrics":{"run":1}}
{"kind":"run","source":"b","status":"failed","reason":"crashed","metrics":{"partial":2},"step":{"verdict":"Unstable"}}
{"kind":"group","values":{"run":[5]}}
{"kind":"problem","source":"c","line":7,"message":"cut short"}`

	datasettest.Equal(t, "lines", csvLines(t, records, false),
		"kind,config.kind,config.status,source,run,timestamp,status,reason,verdict,criterion,line,metric.run",
		"group,,,,,,,,,,,5",
		"run,x,y,a,,,ok,,,,,1",
		"run,,,b,,,failed,crashed,Unstable,,,",
		"problem,,,c,,,,cut short,,,7,")
}

func TestADiffHasARow(t *testing.T) {
	const records = `{"kind":"diff","by":"v","base":1,"case":2,"metric":"time","base_mean":10,"mean":9,` +
		`"base_n":3,"n":4,"change":-10,"change_ci":[-21,1],"verdict":"unsure","runs_needed":6}`

	datasettest.Equal(t, "lines", csvLines(t, records, false),
		"by,base,case,metric,unit,base_mean,mean,base_n,n,change,change_ci_low,change_ci_high,"+
			"p,p_adjusted,verdict,gate,runs_needed,reason,flags",
		"v,1,2,time,,10,9,3,4,-10,-21,1,,,unsure,,6,,")
}

func TestCoefficientsAreNamedForTheirModel(t *testing.T) {
	const records = `
{"kind":"fit","x":"n","y":"t","model":"poly","degree":1,"coefficients":[1,2],"stderr":[0.5]}
{"kind":"fit","x":"n","y":"t","model":"usl","coefficients":[100,0,0.01],"peak":{"load":10,"throughput":526}}`

	datasettest.Equal(t, "lines", csvLines(t, records, false),
		"x,x_unit,y,y_unit,model,degree,points,r2,residual_std,flags,"+
			"c0,c0_stderr,c1,gamma,alpha,beta,peak_load,peak_throughput",
		"n,,t,,poly,1,0,,,,1,0.5,2,,,,,",
		"n,,t,,usl,,0,,,,,,,100,0,0.01,10,526")
}

func TestAWorkloadHasColumnsForEachClass(t *testing.T) {
	const records = `{"kind":"workload","nodes":{"mean":2},"small":{"baseline":3},"heavy":{"cores":[8,16]}}`
	lines := csvLines(t, records, false)
	header := strings.Split(lines[0], ",")
	cells := strings.Split(lines[1], ",")

	wanted := []string{"nodes_mean", "nodes_std", "small_baseline", "small_cores_high", "heavy_cores_high"}
	got := lists.Map(wanted, func(name string) string { return cells[slices.Index(header, name)] })
	datasettest.Equal(t, "cells", got, "2", "", "3", "", "16")
}

func TestTextNeverBecomesAFormula(t *testing.T) {
	texts := []string{"=1+1", " @sum", "+1", "-O2", "\tx", "-1.5", "a=b", " ", ""}

	datasettest.Equal(t, "cells", lists.Map(texts, escapeFormula),
		"'=1+1", "' @sum", "'+1", "'-O2", "'\tx", "-1.5", "a=b", " ", "")
}

func TestADocumentSortsItsRecordsAndKeepsAProblemOnce(t *testing.T) {
	var document Document
	problem := &record.Problem{Source: "meta.json", Message: "empty"}
	for _, rec := range []record.Record{&record.Run{Source: "r10"}, problem, &record.Run{Source: "r2"}, problem} {
		if err := document.Add(ndjson.Item{Record: rec}); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	if err := document.Write(&out); err != nil {
		t.Fatal(err)
	}

	type sourced struct{ Source string }
	var got struct{ Runs, Problems, Stats []sourced }
	if err := json.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	datasettest.Equal(t, "runs", got.Runs, sourced{Source: "r2"}, sourced{Source: "r10"})
	datasettest.Equal(t, "problems", got.Problems, sourced{Source: "meta.json"})
	if got.Stats == nil {
		t.Error("a kind without records should have an empty list")
	}
}

func TestLegacyListsRepeatedConfigurationsUnderDistinctKeys(t *testing.T) {
	set := datasettest.Parse(t, `
{"kind":"stat","config":{"model":"org/a","concurrency":"8"},"metric":"itl_p90","n":3,"mean":12,"grade":"Good"}
{"kind":"stat","config":{"model":"b","seed":1},"metric":"ttft_mean","n":2}
{"kind":"stat","config":{"model":"b","seed":2},"metric":"ttft_mean","n":2}
{"kind":"stat","config":{"model":"once"},"metric":"ttft_mean","n":1}`)

	var out bytes.Buffer
	count, err := Legacy(&out, set.Stats)
	if count != 3 || err != nil {
		t.Fatalf("wrote %d entries: %v", count, err)
	}

	var got map[string]struct {
		Concurrency int
		Config      map[string]any
		Metrics     map[string]map[string]struct{ Value *float64 }
	}
	if err := json.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}

	const (
		keyOfA = "unknown_org_a_unknown_0c_TP1_unknown_conc8"
		keyOfB = "unknown_b_unknown_0c_TP1_unknown_conc0"
	)
	datasettest.Equal(t, "keys", slices.Sorted(maps.Keys(got)), keyOfB, keyOfB+"_2", keyOfA)
	if got[keyOfA].Config != nil || got[keyOfB].Config == nil || got[keyOfB+"_2"].Config == nil {
		t.Error("only the entries with the same key should state their config")
	}

	tpot := got[keyOfA].Metrics["tpot_mean"]
	if *tpot["p90"].Value != 12 || tpot["p95"].Value != nil {
		t.Error("tpot should have a p90 of 12, and no p95")
	}
}
