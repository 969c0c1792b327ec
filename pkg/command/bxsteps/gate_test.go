package bxsteps

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A request is one operation of an invented load test. Its times are in milliseconds.
type request struct {
	start, length   int64
	load, user, seq int
	failed          bool
}

// A loadTest is a series of requests in the order of their starts, with the flags by which it is judged.
type loadTest struct {
	requests []request
	flags    []string
	tool     toolFormat
}

// A toolFormat writes a request as one tool would. counted says whether the load is due to be written too.
type toolFormat struct {
	header string
	write  func(r request, counted bool) string
}

const testEpochMillis = 1772359200_000

var toolFormats = map[string]toolFormat{
	"plain": {write: func(r request, _ bool) string {
		return fmt.Sprintf(`{"t0":%d,"t1":%d,"ok":%v,"load":%d,"user":%d}`+"\n",
			r.start, r.start+r.length, !r.failed, r.load, r.user)
	}},
	"jmeter": {
		header: "timeStamp,elapsed,label,threadName,allThreads,success\n",
		write: func(r request, _ bool) string {
			return fmt.Sprintf("%d,%d,home,Users 1-%d,%d,%v\n", r.start, r.length, r.user, r.load, !r.failed)
		},
	},
	"vegeta": {write: func(r request, _ bool) string {
		return fmt.Sprintf(`{"attack":"a%d","seq":%d,"code":%d,"timestamp":%d,"latency":%d000000,"bytes_in":0}`+"\n",
			r.load, r.seq, r.status(), r.start, r.length)
	}},
	"k6": {write: func(r request, counted bool) string {
		const point = `{"metric":%q,"type":"Point","data":{"time":%d,"value":%d,"tags":{%s}}}` + "\n"
		tags := fmt.Sprintf(`"status":%d`, r.status())
		line := fmt.Sprintf(point, "http_req_duration", r.start+r.length, r.length, tags)
		if counted {
			return fmt.Sprintf(point, "vus", r.start, r.load, "") + line
		}
		return line
	}},
}

func (r request) status() int {
	if r.failed {
		return 500
	}
	return 200
}

// newLoadTest invents a healthy test of a few steps. Each user makes ten requests a second.
func newLoadTest(random *rand.Rand, tool toolFormat) loadTest {
	test := loadTest{tool: tool, flags: []string{"--follow", "--max-latency", "200ms"}}
	if random.IntN(3) == 0 {
		test.flags = append(test.flags, "--sample", "1s")
	}

	now := int64(testEpochMillis)
	load := 0
	for range 1 + random.IntN(3) {
		load += 1 + random.IntN(3)
		rounds := 10 * (3 + random.IntN(3))
		for round := range rounds {
			for user := range load {
				test.requests = append(test.requests, request{
					start:  now + int64(user),
					length: 10 + random.Int64N(40),
					load:   load,
					user:   user,
					seq:    round*load + user,
				})
			}
			now += 100
		}
	}
	return test
}

func (test loadTest) lines() []string {
	var lines []string
	for _, r := range test.requests {
		counted := r.start%1000 == 0
		lines = append(lines, slices.Collect(strings.Lines(test.tool.write(r, counted)))...)
	}
	return lines
}

// exitCode follows the lines, and returns the command's exit code and its messages.
func (test loadTest) exitCode(lines []string) (int, string) {
	var stdout, stderr strings.Builder
	input := strings.NewReader(test.tool.header + strings.Join(lines, ""))
	code := Main(test.flags, input, &stdout, &stderr)
	return code, stderr.String()
}

// spoilSecond changes the requests of one whole second of the test, or of everything from there on.
func (test loadTest) spoilSecond(random *rand.Rand, spoil func(*request)) []string {
	lastStart := test.requests[len(test.requests)-1].start
	from := testEpochMillis + random.Int64N(lastStart-testEpochMillis-1000)
	to := from + 1000
	if random.IntN(2) == 0 {
		to = lastStart + 1
	}

	test.requests = slices.Clone(test.requests)
	for i, r := range test.requests {
		if r.start >= from && r.start < to {
			spoil(&test.requests[i])
		}
	}
	return test.lines()
}

// damages lists the ways to spoil a test. Each returns the lines that a tool would then have written.
var damages = map[string]func(*rand.Rand, loadTest) []string{
	"failed requests": func(random *rand.Rand, test loadTest) []string {
		return test.spoilSecond(random, func(r *request) { r.failed = true })
	},
	"slow requests": func(random *rand.Rand, test loadTest) []string {
		return test.spoilSecond(random, func(r *request) { r.length += 5000 })
	},
	"a brief last load that fails": func(random *rand.Rand, test loadTest) []string {
		last := test.requests[len(test.requests)-1]
		nextSecond := (last.start/1000 + 1) * 1000
		load := 1 + random.IntN(2*last.load)
		for seq := range 10 * last.load {
			next := request{start: nextSecond + int64(seq), length: 10, load: load, seq: seq, failed: true}
			test.requests = append(slices.Clip(test.requests), next)
		}
		return test.lines()
	},
	"cut short within a line": func(random *rand.Rand, test loadTest) []string {
		lines := test.lines()
		last := random.IntN(len(lines))
		lines[last] = lines[last][:1+random.IntN(len(lines[last])-2)]
		return lines[:last+1]
	},
	"an unreadable line": func(random *rand.Rand, test loadTest) []string {
		lines := test.lines()
		spoilt := random.IntN(len(lines))
		lines[spoilt] = strings.Replace(lines[spoilt], "1772", "??", 1)
		return lines
	},
}

func TestDamageNeverLeavesALiveTestPassing(t *testing.T) {
	const seeds = 12

	for toolName, tool := range toolFormats {
		for seed := range uint64(seeds) {
			test := newLoadTest(rand.New(rand.NewPCG(seed, 1)), tool)
			if code, messages := test.exitCode(test.lines()); code != 0 {
				t.Fatalf("%s, seed %d: the healthy test exits with %d:\n%s", toolName, seed, code, messages)
			}

			for damageName, damage := range damages {
				lines := damage(rand.New(rand.NewPCG(seed, 2)), test)
				if code, messages := test.exitCode(lines); code == 0 {
					t.Errorf("%s, seed %d: it passes despite %s:\n%s", toolName, seed, damageName, messages)
				}
			}
		}
	}
}
