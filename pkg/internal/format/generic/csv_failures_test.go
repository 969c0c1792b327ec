package generic_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

// statesOf says of each run of a table whether it is ok, failed or incomplete.
func statesOf(t *testing.T, text string) string {
	t.Helper()
	result := ft.Read(t, "t.csv", text)
	result.WantProblems(t)

	return strings.Join(lists.Map(result.Runs, func(run *record.Run) string {
		if len(run.Flags) > 0 {
			return run.Flags[0].Type
		}
		return run.Status
	}), " ")
}

func TestRowsThatFailedAndRowsThatOnlySeemTo(t *testing.T) {
	for text, want := range map[string]string{
		"op,run1,run2,run3\nx,4,FAIL,6\n":                          "ok failed ok",
		"op,r1,r2,r3\nx,4,5,segfault\ny,4,5,timed out\n":           "ok ok failed ok ok failed",
		"op,run1,run1_status,run2,run2_status\nx,4,ok,1,crashed\n": "ok failed",
		"t,status_code\n4,0\n5,200\n":                              "failed ok",
		"t,status_code\n4,0\n5,1\n":                                "ok failed",
		"t,success\n4,\n5,yes\n":                                   "failed ok",
		"t,status\n4,\n5,failed\n":                                 "ok failed",
		"t,error_code\n4,\n5,0\n":                                  "ok ok",
		"latency_ms,rps\n-1,9\n0,9\n4,9\n":                         "failed incomplete ok",
		"cpu_ms,gpu_ms,gc_ms\n4,-1,0\n":                            "ok",
		"offset_ms\n-1\n0\n":                                       "ok ok",
		"time,rps\n0,9\n1,9\n":                                     "ok ok",
		"latency,error_rate\n4,0.5\n4,0.05\n":                      "incomplete ok",
		"latency,error_rate\n4,0.5\n4,30\n":                        "ok incomplete",
		"latency,Error %\n4,0.50%\n4,50.00%\n":                     "ok incomplete",
		"rps,success_rate\n4,0.5\n4,1\n":                           "incomplete ok",
		"model,latency,error_rate\nm,4,0.3\n":                      "ok",
		"solver,Error %\ns,30\n":                                   "ok",
	} {
		t.Run(text, func(t *testing.T) { ft.Want(t, "runs", statesOf(t, text), want) })
	}
}

func TestNumbersThatAreLabelsAndNumbersThatOnlySeemToBe(t *testing.T) {
	for text, want := range map[string]string{
		"python,cuda,time\n3.10,12.0,4\n3.9.1,11.8,5\n": "python=3.10 cuda=12.0 time=4; python=3.9.1 cuda=11.8 time=5",
		"python,go\n3.12,1.21\n":                        "python=3.12 go=1.21",
		"build,query\n70,4\n":                           "build=70 query=4",
		"kernel,time\n5.15,6\n0.25,1\n":                 "kernel=5.15 time=6; kernel=0.25 time=1",
		"op,#1,#2\nx,4,6\n":                             "op=x value=4; op=x value=6",
		"op,r1,r5,r10\nx,4,6,8\n":                       "op=x r1=4 r5=6 r10=8",
		"op,t\nx,1\ny,2\nsum,3\nsum,7\n":                "op=x t=1; op=y t=2; op=sum t=3; op=sum t=7",
	} {
		t.Run(text, func(t *testing.T) {
			result := ft.Read(t, "t.csv", text)
			result.WantProblems(t)
			ft.Want(t, "runs", describeRuns(result.Runs), want)
		})
	}
}
