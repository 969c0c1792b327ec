package loadtest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/lists"
)

// A k6Output collects the points of a test, and writes them in the order of time.
type k6Output struct {
	points []k6TestPoint
}

type k6TestPoint struct {
	at   float64
	line string
}

func (o *k6Output) add(metric string, at, value float64, tags string) {
	const form = `{"metric":%q,"type":"Point","data":{"time":%.4f,"value":%g,"tags":{%s}}}` + "\n"
	o.points = append(o.points, k6TestPoint{at: at, line: fmt.Sprintf(form, metric, testEpoch+at, value, tags)})
}

// each adds points at the given rate, from one second to before another.
func (o *k6Output) each(metric string, from, to, rate, value float64, tags string) {
	for i := 0.5; i < (to-from)*rate; i++ {
		o.add(metric, from+i/rate, value, tags)
	}
}

// users adds a count of users for each second, from 0.
func (o *k6Output) users(seconds int, count func(second int) int) {
	for second := range seconds {
		o.add("vus", float64(second), float64(count(second)), "")
	}
}

func (o *k6Output) String() string {
	slices.SortStableFunc(o.points, func(a, b k6TestPoint) int { return cmp.Compare(a.at, b.at) })
	return strings.Join(lists.Map(o.points, func(p k6TestPoint) string { return p.line }), "")
}

const k6Success = `"name":"home","expected_response":"true"`

// steadyK6 is ten seconds of one user, who makes ten requests a second.
func steadyK6(metric, tags string) *k6Output {
	o := &k6Output{}
	o.users(11, func(int) int { return 1 })
	o.each(metric, 0, 10, 10, 20, tags)
	return o
}

func TestK6StatusDecidesWhereTheScriptDoesNot(t *testing.T) {
	const bad = "1 StabilityNotAchieved"
	for _, c := range []struct{ metric, tags, want string }{
		{metric: "http_req_duration", tags: `"status":"302"`, want: "1 Completed"},
		{metric: "http_req_duration", tags: `"status":"503"`, want: bad},
		{metric: "http_req_duration", tags: `"status":"0"`, want: bad},
		{metric: "http_req_duration", tags: `"status":"404","expected_response":"true"`, want: "1 Completed"},
		{metric: "grpc_req_duration", tags: `"status":"0"`, want: "1 Completed"},
		{metric: "grpc_req_duration", tags: `"status":"14"`, want: bad},
	} {
		read(t, Options{}, steadyK6(c.metric, c.tags).String()).wantSteps(t, c.want)
	}
}

func TestK6WholeSecondsGiveTheTrueRate(t *testing.T) {
	text := "metric_name,timestamp,metric_value,expected_response\n"
	for second := testEpoch; second < testEpoch+8; second++ {
		text += fmt.Sprintf("vus,%d,1,\n", second)
		text += strings.Repeat(fmt.Sprintf("http_req_duration,%d,100,true\n", second), 10)
	}
	// The test ends early in its last second.
	text += fmt.Sprintf("vus,%d,1,\nhttp_req_duration,%[1]d,100,true\n", testEpoch+8)

	for _, options := range []Options{{}, {Warmup: 1500 * time.Millisecond}, {Sample: 2500 * time.Millisecond}} {
		got := read(t, options, text)
		got.wantSteps(t, "1 Completed")
		wantMetrics(t, got.runs[0], map[string]float64{"throughput": 10})
	}
}

func TestK6FailedChecksMakeAStepBadAboveTheLimit(t *testing.T) {
	all := steadyK6("http_req_duration", k6Success)
	all.each("checks", 0, 10, 1, 0, `"check":"has body"`)
	got := read(t, Options{}, all.String())
	got.wantSteps(t, "1 Unstable")
	wantFlags(t, got.runs[0], "incomplete: at load 1, every check failed: has body (10 of 10)")

	few := steadyK6("http_req_duration", k6Success)
	few.each("checks", 0, 10, 10, 1, `"check":"has body"`)
	few.add("checks", 5, 0, `"check":"is fast"`)
	got = read(t, Options{}, few.String())
	got.wantSteps(t, "1 Completed")
	wantFlags(t, got.runs[0], "note: at load 1, 1 of 101 checks failed: is fast (1 of 1)")
	wantMetrics(t, got.runs[0], map[string]float64{"throughput": 10, "failure_rate": 0})
}

func TestK6DroppedIterationsArePartOfTheOfferedLoad(t *testing.T) {
	o := steadyK6("http_req_duration", k6Success)
	o.each("iteration_duration", 0, 10, 5, 40, "")
	o.each("dropped_iterations", 0, 10, 15, 1, "")

	got := read(t, Options{}, o.String())
	got.wantSteps(t, "20 StabilityNotAchieved")
	wantFlags(t, got.runs[0],
		"incomplete: at load 20, 75% of the offered load was dropped (150 of 200 iterations), because no user was free")
}

// A test with a set number of iterations drops those that are left when its time is up.
func TestK6IterationsThatAreDroppedAtOnceLeaveTheLoadInUsers(t *testing.T) {
	o := steadyK6("http_req_duration", k6Success)
	o.add("dropped_iterations", 10.2, 100, "")
	read(t, Options{}, o.String()).wantSteps(t, "1 Unstable")
}

func TestK6ArrivalRatesAreTheSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	busyUsers := map[string]func(int) int{
		"idle":       func(int) int { return 0 },
		"flickering": func(second int) int { return 5 + second%2 },
	}

	for name, busy := range busyUsers {
		for _, rates := range [][]float64{{4, 5, 12}, {1, 2, 1}, {125, 250, 1000}} {
			o := &k6Output{}
			o.users(91, busy)

			var want []string
			for i, rate := range rates {
				want = append(want, fmt.Sprintf("%g Completed", rate))
				for n := range int(30 * rate) {
					millis := 10 + 40*random.Float64()
					end := float64(30*i) + float64(n)/rate + millis/1000
					o.add("http_req_duration", end, millis, k6Success)
				}
			}

			t.Run(fmt.Sprint(name, rates), func(t *testing.T) {
				read(t, Options{}, o.String()).wantSteps(t, want...)

				_, live := follow(t, Options{loadKind: loadByRate}, o.String())
				live.wantSteps(t, want...)
			})
		}
	}
}

func TestK6UsersThatRiseAndFallAreNoArrivalRate(t *testing.T) {
	o := &k6Output{}
	o.users(36, func(second int) int { return 1 + 4*(second/6%2) })
	o.each("http_req_duration", 0, 35, 20, 20, k6Success)

	pair := []string{"1 Completed", "5 Completed"}
	read(t, Options{}, o.String()).wantSteps(t, slices.Repeat(pair, 3)...)
	read(t, Options{loadKind: loadByRate}, o.String()).wantSteps(t, "20 Completed")
}

func TestK6LoadIsTheSumOverItsInstances(t *testing.T) {
	o := &k6Output{}
	o.each("vus", 0, 10, 1, 2, `"instance_id":"1"`)
	o.each("vus", 0.1, 10.1, 1, 3, `"instance_id":"2"`)
	o.each("http_req_duration", 0, 10, 20, 20, k6Success)
	read(t, Options{}, o.String()).wantSteps(t, "5 Completed")
}
