package plain

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"bx/pkg/record"
)

func runOf(t *testing.T, members string) *record.Run {
	t.Helper()
	var run record.Run
	convert(t, &Converter{}, `{"t_ms":1,`+members+`}`, &run)
	return &run
}

func TestUsualSpellingsOfAFailureFailTheRun(t *testing.T) {
	for _, members := range []string{
		`"status":"timed out"`, `"Status":"FAILED (exit 1)"`, `"job_state":"OUT_OF_MEMORY"`, `"result":"RuntimeError"`,
		`"outcome":"error: no route"`, `"status":503`, `"status":"502 Bad Gateway"`, `"http_code":0`, `"status":137`,
		`"success":false`, `"success":"False"`, `"ok":0`, `"passed":"no"`, `"isSuccess":"0"`, `"failed":1`,
		`"timed_out":true`, `"timeout":true`, `"exit_code":2`, `"returncode":-9`, `"error":"disk full"`,
		`"error":{"message":"x"}`, `"errors":["x"]`, `"run":{"status":"crashed"}`, `"requests":9,"errors":9`,
		`"signal":"SIGKILL"`, `"exit_signal":9`, `"correct":false`, `"verified":"no"`, `"ret":1`,
		`"url":"/a","status_code":0`, `"requests":9,"error_rate":1`,
		`"latency_ms":"timeout"`, `"peak_bytes":"OOM"`, `"wallTime":" failed"`, `"ttft":{"p99":"error"}`,
		`"tokens_per_sec":"OOM"`, `"score":"failed"`, `"peak_mem_gb":"CUDA out of memory"`, `"gflops":"segfault"`,
		`"latency_ms":"1,234"`, `"latency_s":">60"`, `"accuracy":"CUDA out of memory. Tried to allocate 2 GiB"`,
	} {
		if !runOf(t, members).Failed() {
			t.Errorf("%s did not fail the run", members)
		}
	}
}

func TestASuccessIsNeitherSettingNorMetric(t *testing.T) {
	for _, members := range []string{
		`"state":"COMPLETED"`, `"status":200`, `"success":true`, `"ok":1`, `"failed":0`, `"exitCode":0`,
		`"error":""`, `"error":"None"`, `"error":false`, `"errors":[]`, `"timed_out":"no"`,
	} {
		wantFields(t, runOf(t, members), `{"status":null,"config":{},"metrics":{"t_ms":1}}`)
	}
}

func TestFieldsThatOnlyLookLikeAStatusAreKept(t *testing.T) {
	for members, want := range map[string]string{
		`"error":0.25`:                      `{"metrics":{"t_ms":1,"error":0.25}}`,
		`"result":0`:                        `{"metrics":{"t_ms":1,"result":0}}`,
		`"cache":{"errors":3}`:              `{"errors":null}`,
		`"samples_ts":[1.5,2]`:              `{"config":{}}`,
		`"timeout":1`:                       `{"metrics":{"t_ms":1,"timeout":1}}`,
		`"signal":"SIGUSR1"`:                `{"config":{"signal":"SIGUSR1"}}`,
		`"signal":false`:                    `{"config":{"signal":false}}`,
		`"status_code":0`:                   `{"config":{"status_code":0}}`,
		`"ret":0.5`:                         `{"metrics":{"t_ms":1,"ret":0.5}}`,
		`"correct":0`:                       `{"metrics":{"t_ms":1,"correct":0}}`,
		`"timeouts":3`:                      `{"errors":null}`,
		`"sent":5,"received":900`:           `{"requests":null}`,
		`"bytes_sent":9,"bytes_received":1`: `{"requests":null}`,
		`"log_level":"error"`:               `{"config":{"log_level":"error"}}`,
		`"loss":"error"`:                    `{"config":{"loss":"error"}}`,
		`"score":"max_error"`:               `{"config":{"score":"max_error"}}`,
		`"latency_mode":"timeout"`:          `{"config":{"latency_mode":"timeout"}}`,
		`"score_metric":"error"`:            `{"config":{"score_metric":"error"}}`,
		`"log_time":false`:                  `{"config":{"log_time":false}}`,
		`"qps":"inf"`:                       `{"config":{"qps":"inf"}}`,
		`"latency_ms":"1,234.5"`:            `{"metrics":{"t_ms":1,"latency_ms":1234.5}}`,
		`"latency":"low"`:                   `{"config":{"latency":"low"}}`,
		`"state":"warm"`:                    `{"config":{"state":"warm"}}`,
		`"pass":"forward"`:                  `{"config":{"pass":"forward"}}`,
		`"result":"5 passed, 0 failed"`:     `{"config":{"result":"5 passed, 0 failed"}}`,
		`"options":{"error":"ignore"}`:      `{"config":{"options.error":"ignore"}}`,
	} {
		run := runOf(t, members)
		wantFields(t, run, want)
		wantFields(t, run, `{"status":null}`)
	}
}

func TestCountsGiveRequestsAndErrors(t *testing.T) {
	for _, members := range []string{
		`"requests":50,"errors":1`, `"passed":49,"failed":1`, `"Request Count":50,"Failure Count":1`,
		`"requests":{"total":50,"failed":1}`, `"total_requests":50,"successful_requests":49`,
		`"requests":50,"errors":["","x"]`, `"ok":49,"ko":1`, `"requests":50,"timeouts":1`,
		`"requests":50,"errors":0,"non2xx":1`, `"sent":50,"received":49`, `"requests":50,"error_rate":0.02`,
		`"requests":50,"success_rate":98`, `"requests":50,"Error %":2`,
	} {
		wantFields(t, runOf(t, members), `{"status":null,"requests":50,"errors":1}`)
	}
}

func TestAUnitFieldGoesToTheMetricsThatItFits(t *testing.T) {
	for members, want := range map[string]string{
		`"unit":"s","latency":1,"throughput":2,"threads":3`: `{"t_ms":"ms","latency":"s"}`,
		`"unit":"Microseconds","a":1,"b":2,"iterations":3`:  `{"t_ms":"ms","a":"us","b":"us"}`,
		`"mem":{"value":1,"unit":"MB"},"x":2`:               `{"t_ms":"ms","mem.value":"MB"}`,
		`"uom":"s","latency":1`:                             `{"t_ms":"ms","latency":"s"}`,
		`"unit":"alu","latency":1`:                          `{"t_ms":"ms"}`,
		`"latency":"1.5 s"`:                                 `{"t_ms":"ms","latency":"s"}`,
	} {
		wantFields(t, runOf(t, members), `{"units":`+want+`}`)
	}
}

func TestTimeStampsAreNeitherMetricsNorSettings(t *testing.T) {
	for _, members := range []string{
		`"launch_time":1700000000.25`, `"endTime":1700000000250`, `"start_ms":1700000000250`, `"timestamp_ms":12`,
		`"createdAt":1700000000`, `"start_time":"Tue Nov 14 22:13:20 2023"`,
	} {
		wantFields(t, runOf(t, members), `{"config":{},"metrics":{"t_ms":1}}`)
	}

	// These are as large as time stamps, and are none.
	wantFields(t, runOf(t, `"total_time":1700000000,"launch_ns":1700000000,"bytes_sent":1700000000`), `{"meta":null}`)
}

func TestQuotedMeasurementsAreMetrics(t *testing.T) {
	run := runOf(t, `"latency":"1.5","x":"12.37","python":"3.10","target_rps":"5"`)
	wantFields(t, run, `{"config":{"python":"3.10","target_rps":"5"},"metrics":{"t_ms":1,"latency":1.5,"x":12.37}}`)
}

func TestAKindMayBeTheUsersOwnField(t *testing.T) {
	for line, isRecord := range map[string]bool{
		`{"kind":"run","t_ms":1}`:                                   false,
		`{"kind":"fit","model":"a","secs":1}`:                       false,
		`{"kind":"run","metrics":{"x":1}}`:                          true,
		`{"kind":"run","status":"failed","seq":1,"config":{"n":1}}`: true,
	} {
		if _, err := DecodeRecord(record.Decode, []byte(line)); (err == nil) != isRecord {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestTheTemplateNeverChangesAResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string {
		if random.IntN(5) > 0 {
			return values[0]
		}
		return values[random.IntN(len(values))]
	}

	var quick, slow Converter
	var reused record.Run
	for range 3000 {
		object := `{"status":` + pick(`"ok"`, `"warm"`, `"failed"`, `200`) + `,"rc":` + pick("0", "1") +
			`,"unit":` + pick(`"ms"`, `"s"`, `"x"`) + `,"value":` + pick("1.5", "2") +
			`,"requests":` + pick("9", "1", "0") + `,"failed":` + pick("0", "1", "9") +
			`,"latency":` + pick("2", "0", "-1") + `,"error_rate":` + pick("0", "0.5") +
			`,"end_s":` + pick("3", "1700000000") + `}`

		var fresh record.Run
		convert(t, &quick, object, &reused)
		convert(t, &slow, object, &fresh)
		got, _ := json.Marshal(&reused)
		want, _ := json.Marshal(&fresh)
		if string(got) != string(want) {
			t.Fatalf("%s:\ngot  %s\nwant %s", object, got, want)
		}
	}
}

func TestAFailureInPlaceOfANumberIsNoSettingWhateverCameBefore(t *testing.T) {
	for _, before := range []string{`"latency":4`, `"latency":"low"`, `"latency":"timeout"`} {
		var c Converter
		var run record.Run
		convert(t, &c, `{"name":"a","rps":9,`+before+`}`, &run)
		convert(t, &c, `{"name":"a","rps":9,"latency":"timeout"}`, &run)
		wantFields(t, &run, `{"status":"failed","reason":"its latency is timeout","config":{"name":"a"}}`)
	}
}
