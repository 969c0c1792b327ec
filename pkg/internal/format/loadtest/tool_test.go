package loadtest

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

// The sample is stable from 0.5 s to the last count of users at 3 s, and two requests run in that time.
func TestK6GivesTheSameFiguresAsJSONAndCSV(t *testing.T) {
	const csv = `metric_name,timestamp,metric_value,expected_response,name
vus,1772359200000,1,,
http_req_duration,1772359200.5,250,true,home
iteration_duration,1772359200.5,400,,
iteration_duration,1772359201.5,400,,
http_req_duration,1772359201.5,250,true,home
data_sent,1772359201.5,80,,
http_req_duration,1772359202.5,250,true,home
vus,1772359203000,1,,
`
	for _, text := range []string{sample(t, "k6.json"), csv} {
		got := read(t, Options{}, text)
		got.wantSteps(t, "1 Completed")
		wantMetrics(t, got.runs[0], map[string]float64{"throughput": 2 / 2.5, "latency_mean": 0.25})
	}

	iterations := read(t, Options{Operations: []string{"iteration"}}, csv)
	iterations.wantSteps(t, "1 Completed")
	wantMetrics(t, iterations.runs[0], map[string]float64{"throughput": 1 / 2.5, "latency_mean": 0.4})
}

func TestJMeterStepsArePlateausOfThreads(t *testing.T) {
	for _, column := range []string{"allThreads", "grpThreads"} {
		got := read(t, Options{}, strings.Replace(sample(t, "jmeter.csv"), "allThreads", column, 1))
		got.wantSteps(t, "1 Completed", "3 Unstable")
		got.wantNote(t, "in: 25 operations, 9 failed, in 2 steps; 1 brief load taken for ramps (see --min-step)")
	}
}

func TestVegetaLoadIsTheNamedRateOnlyIfTheRequestsAgree(t *testing.T) {
	// The first attack sends 2 requests a second.
	for name, load := range map[string]string{"2qps": "2", "run7-at-2.2": "2.2", "50qps": "2", "warm": "2"} {
		got := read(t, Options{}, strings.ReplaceAll(sample(t, "vegeta.csv"), "2qps", name))
		got.wantSteps(t, load+" Completed", "4 StabilityNotAchieved")
	}
}

func TestVegetaStepHasALoadDespiteAbsurdSequenceNumbers(t *testing.T) {
	text := strings.NewReplacer("2qps,0", "2qps,-1e308", "2qps,3", "2qps,1e308").Replace(sample(t, "vegeta.csv"))
	read(t, Options{}, text).wantSteps(t, "2 Completed", "4 StabilityNotAchieved")
}

func TestOverlappingAttacksAreOneStepEach(t *testing.T) {
	const text = `{"attack":"a","seq":0,"code":200,"timestamp":"2026-03-01T10:00:00Z","latency":1000,"bytes_in":0}
{"attack":"b","seq":0,"code":302,"timestamp":"2026-03-01T10:00:00.1Z","latency":1000,"bytes_in":0}
{"attack":"a","seq":1,"code":200,"timestamp":"2026-03-01T10:00:00.25Z","latency":1000,"bytes_in":0}
{"attack":"b","seq":1,"code":302,"timestamp":"2026-03-01T10:00:00.3Z","latency":1000,"bytes_in":0}
`
	// Both are over before the first poll that could find them stable.
	read(t, Options{}, text).wantSteps(t, "4 Undetermined", "5 Undetermined")
}

func TestRolesAreDeclaredForTheKeysThatARunHas(t *testing.T) {
	load := record.Roles{{Key: "load", Value: record.RoleLoad}}
	counts := record.Roles{
		{Key: "operations", Value: record.RolePerRun},
		{Key: "failed_operations", Value: record.RolePerRun},
	}
	attack := record.Roles{{Key: "attack", Value: record.RoleLabel}}

	for name, want := range map[string]record.Roles{
		"vegeta.csv":    slices.Concat(load, attack, counts),
		"jmeter.csv":    slices.Concat(load, counts),
		"interuss.json": load,
	} {
		runs := read(t, Options{}, sample(t, name)).runs
		if len(runs) != 2 {
			t.Fatalf("%s has %d steps, want 2", name, len(runs))
		}
		for _, run := range runs {
			if !slices.Equal(run.Roles, want) {
				t.Errorf("%s: got the roles %v, want %v", name, run.Roles, want)
			}
		}
	}
}

// Each input has operations that end at 0.5 s and 2.5 s, and is sampled between those times.
func TestPlainOperationsMayBeSavedInManyWays(t *testing.T) {
	const (
		first  = `{"t0":0,"t1":0.5,"ok":true,"load":1}`
		second = `{"t0":2,"t1":2.5,"ok":true,"load":1}`
	)

	for name, text := range map[string]string{
		"lines":          first + "\n" + second,
		"an array":       "[" + first + ",\n" + second + "]",
		"indented":       strings.ReplaceAll(first+second, ",", ",\n  "),
		"CSV":            "t0,t1,ok,load\n0,0.5,yes,1\n2,2.5,1,1\n",
		"decimal commas": "t0;t1;ok;load\n0;0,5;TRUE;1\n2;2,5;TRUE;1\n",
	} {
		t.Run(name, func(t *testing.T) {
			if !IsOperations([]byte(text)) {
				t.Error("it is not recognised")
			}

			got := read(t, Options{}, text)
			got.wantSteps(t, "1 Completed")
			got.wantProblems(t)
			wantMetrics(t, got.runs[0], map[string]float64{"throughput": 1 / 2.0, "latency_p99": 0.5})
		})
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	got := read(t, Options{}, plainOperations(1, 1, 1)+`{"t0":"soon","t1":1,"ok":true,"load":1}
{"t0":2,"t1":1,"ok":true,"load":1}
{"t0":1,"t1":2,"ok":"maybe","load":1}
{"t0":1,"t1":2,"ok":true,"load":-1}
{"t0":1,"t1":2,"ok":true}
`)

	got.wantSteps(t, "1 Completed")
	got.wantNote(t, "in: 3 operations, 0 failed, in 1 step; 5 unusable lines")
	got.wantProblems(t,
		`in:4: t0 is "soon", not a time`,
		`in:5: t1 is before t0`,
		`in:6: ok is "maybe", not true or false`,
		`in:7: load is "-1", not a number of 0 or more`,
		`in:8: load is missing`,
	)
}

func TestManyBadLinesAreOnlyCounted(t *testing.T) {
	got := read(t, Options{}, plainOperations(1, 1, 1)+strings.Repeat("{broken\n", 30))

	got.wantNote(t, "in: 3 operations, 0 failed, in 1 step; 30 unusable lines")
	if len(got.problems) != 21 {
		t.Fatalf("got %d problems, want 20 and a last one for the rest", len(got.problems))
	}
	wantText(t, got.problems[20], "in:24: this line cannot be used either, and later ones like it are only counted")
}

func TestFilesWithoutOperationsSayWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		`{"root_group": {}}`:                     "run k6 with `--out json=FILE`",
		`<testResults version="1.2">`:            "this JTL is XML",
		"\x06Result Attack":                      "pipe it through vegeta encode",
		`{"latencies": {}, "status_codes": {}}`:  "it is vegeta's summary",
		`{"t0": 1, "t1": 2}`:                     "need t0, t1, ok and load",
		"hello":                                  "it is no InterUSS report",
		`{"type":"Metric","data":{},"metric":1}`: "this k6 output holds no usable operation",
	} {
		read(t, Options{}, text).wantError(t, want)
	}
}
