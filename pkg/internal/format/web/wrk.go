package web

import (
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Wrk reads what wrk and wrk2 print. A file may hold several tests, and each is a run.
var Wrk = scan.Format{
	Name:  "wrk",
	About: "the output of wrk or wrk2",
	Text:  &scan.Text{Match: isWrk, Read: readWrk, Anywhere: true},
}

// wrkShortestShare is the share of its announced time that a whole test lasts at least. wrk announces 90s as 2m.
const wrkShortestShare = 0.7

// wrkHeading matches the first two lines of a test.
var wrkHeading = parse.NewPattern(`Running \d+[smh] test @ .*\s+.*\d+ threads and \d+ connections`)

// These match a line without the spaces around it.
var (
	wrkStart      = parse.NewPattern(`^Running (\d+[smh]) test @ (\S+)`)
	wrkRefusal    = parse.NewPattern(`^unable to connect to \S+:\w+ [A-Z][A-Za-z ]+$`)
	wrkLoad       = parse.NewPattern(`^(\d+) threads and (\d+) connections`)
	wrkLatency    = parse.NewPattern(`^Latency +([\d.]+[a-z]+) +\S+ +(\S+)`)
	wrkPercentile = parse.NewPattern(`^([\d.]+)% +([\d.]+[a-z]+)$`)
	wrkTotal      = parse.NewPattern(`^(\d+) requests in (\S+),`)
	wrkSockets    = parse.NewPattern(`^Socket errors: connect (\d+), read (\d+), write (\d+), timeout (\d+)`)
	wrkBadStatus  = parse.NewPattern(`^Non-2xx or 3xx responses: (\d+)`)
	wrkRate       = parse.NewPattern(`^Requests/sec: +(\S+)`)
	wrkTransfer   = parse.NewPattern(`^Transfer/sec: +([\d.]+[KMGT]?B)`)
)

var (
	wrkQuantity = parse.NewPattern(`^([\d.]+)([A-Za-z]+)$`)
	// wrkUnits holds the units to which wrk gives a meaning of its own.
	wrkUnits = map[string]string{"m": "min", "KB": "KiB", "MB": "MiB", "GB": "GiB", "TB": "TiB"}
	urlParts = parse.NewPattern(`^(\w+://[^/?]*)(.*)$`)
)

func isWrk(head scan.Head) bool {
	if head.Contains("unable to connect to ") && wrkRefusal().MatchString(head.FirstLine()) {
		return true
	}

	// A page that only quotes a test is no result.
	isPage := head.IsMarkdown()
	if (isPage && !head.File.Named) || !head.Contains("threads") {
		return false
	}
	return wrkHeading().Match(source.PlainSpaces(head.Bytes))
}

// A wrkTest is the lines of one test. What a script prints after them is left out.
type wrkTest []string

func readWrk(in *scan.Input) error {
	var tests []wrkTest
	isOpen := false
	err := in.Lines(func(line source.Line) error {
		text := strings.TrimSpace(line.Text)
		switch {
		case wrkStart().MatchString(text), wrkRefusal().MatchString(text):
			tests = append(tests, wrkTest{text})
			isOpen = true
		case isOpen:
			tests[len(tests)-1] = append(tests[len(tests)-1], text)
			isOpen = !wrkTransfer().MatchString(text)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(tests) == 0 {
		return scan.NotResult("no line starts a test of wrk")
	}

	for _, test := range tests {
		test.emit(in)
	}
	return nil
}

// find returns the groups of the first line that matches. They are empty if none does.
func (t wrkTest) find(pattern parse.Pattern) []string {
	for _, line := range t {
		if match := pattern().FindStringSubmatch(line); match != nil {
			return match[1:]
		}
	}
	return make([]string, pattern().NumSubexp())
}

func (t wrkTest) emit(in *scan.Input) {
	run := in.NewDraft()
	t.addSettings(run)

	switch {
	case wrkRefusal().MatchString(t[0]):
		run.Fail("%s", t[0])
	case t.find(wrkTransfer)[0] == "" || t.find(wrkTotal)[0] == "" || t.find(wrkRate)[0] == "":
		run.Fail("the output ends before the test does")
	default:
		run.ProducerID = strings.Join(t, "\n")
		t.addMetrics(run)
		t.addOutcome(run)
	}
	in.EmitDraft(run)
}

func (t wrkTest) addSettings(run *scan.Draft) {
	start := t.find(wrkStart)
	if url := urlParts().FindStringSubmatch(secret.Scrub(start[1])); url != nil {
		run.Config.Set("path", record.Text("/"+strings.TrimPrefix(url[2], "/")))
		run.Meta.Set("server", record.Text(url[1]))
	}

	load := t.find(wrkLoad)
	run.Config.Set("threads", record.Infer(load[0]))
	run.Config.Set("connections", record.Infer(load[1]))
	run.Axis = "connections"
	run.KeepSetting("duration", record.Text(start[0]))

	run.Declare(record.RoleSetting, "server")
	run.Declare(record.RoleWorkload, "path")
	run.Declare(record.RoleLoad, "threads", "connections")
}

func (t wrkTest) addMetrics(run *scan.Draft) {
	rate, _ := parse.Number(t.find(wrkRate)[0])
	addRequestRate(run, rate)

	// wrk prints a latency of 0 if every response took longer than its timeout.
	latency := t.find(wrkLatency)
	if mean := wrkValue(latency[0], "ms"); mean > 0 {
		addLatency(run, "mean", mean)
		addLatency(run, "max", wrkValue(latency[1], "ms"))
		t.addPercentiles(run)
	}
	run.AddExtra("transfer_rate", wrkValue(t.find(wrkTransfer)[0], "B"), "B/s")
}

func (t wrkTest) addPercentiles(run *scan.Draft) {
	for _, line := range t {
		// With -U, wrk2 goes on to list the latencies without its correction for requests that were sent late.
		if strings.Contains(line, "Uncorrected Latency") {
			return
		}
		if match := wrkPercentile().FindStringSubmatch(line); match != nil {
			percent, _ := parse.Number(match[1])
			addLatency(run, percentile(percent), wrkValue(match[2], "ms"))
		}
	}
}

// addOutcome counts the failures. A request that met a socket error is not among
// those that wrk counts, but one that timed out or had a bad status is.
func (t wrkTest) addOutcome(run *scan.Draft) {
	total := t.find(wrkTotal)
	sockets := t.find(wrkSockets)
	unanswered := wrkCount(sockets[0]) + wrkCount(sockets[1]) + wrkCount(sockets[2])
	timeouts := wrkCount(sockets[3])
	badStatus := wrkCount(t.find(wrkBadStatus)[0])

	// One response may be both late and bad, so the sum could count it twice.
	countRequests(run, wrkCount(total[0])+unanswered, unanswered+max(badStatus, timeouts))
	if timeouts > 0 {
		addFlag(run, record.FlagIncomplete, "wrk counted %d timeouts, which its latencies may leave out", timeouts)
	}

	announced := t.find(wrkStart)[0]
	if wrkValue(total[1], "s") < wrkShortestShare*wrkValue(announced, "s") {
		run.Fail("the test of %s was stopped after %s", announced, total[1])
	}
}

// wrkCount is 0 for the count of a line that wrk left out.
func wrkCount(digits string) int {
	count, _ := strconv.Atoi(digits)
	return count
}

// wrkValue converts a figure such as "1.5ms" or "22KB" to a unit. It is NaN for anything else.
func wrkValue(text, to string) float64 {
	match := wrkQuantity().FindStringSubmatch(text)
	if match == nil {
		return math.NaN()
	}

	from := match[2]
	if meant, isOwn := wrkUnits[from]; isOwn {
		from = meant
	}
	x, _ := parse.Number(match[1])
	converted, ok := unit.Convert(x, from, to)
	if !ok {
		return math.NaN()
	}
	return converted
}
