package system

import (
	"errors"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Iperf3 reads iperf3's JSON. A test is one run: its intervals and its streams are no repeats.
var Iperf3 = scan.Format{
	Name:  "iperf3",
	About: "iperf3 --json or --json-stream",
	JSON:  &scan.JSON{Match: isIperf3Test, NewReader: scan.EachDocument(readIperf3Test)},
	Text:  &scan.Text{Match: isIperf3Text, Read: readIperf3Text, MayBeJSON: true},
}

const bitsPerMegabit = 1e6

var (
	// iperf3Start matches the start of a whole test, or of one event of a stream.
	iperf3Start = parse.NewPattern(`(?m)^\{\s*(?:"start":\s*\{\s*"connected"|"event":)`)
	// iperf3Refusal matches the stream of a test that never began, and so has no version.
	iperf3Refusal = parse.NewPattern(`(?m)^\{"event":"error","data":".*"\}\n\{"event":"end","data":\{\}\}`)
)

// An iperf3Test holds the parts of a test, which a stream gives one by one.
type iperf3Test struct {
	start, end, failure jsondoc.Node
}

func isIperf3Test(doc jsondoc.Node) bool {
	return doc.Has("intervals") && doc.Has("start.connected") && doc.Has("end")
}

func isIperf3Text(head scan.Head) bool {
	if isUnnamedPage(head) {
		return false
	}

	// JSON is full of quotes and braces, so the searches that start with a letter are much the faster.
	if head.Contains(`iperf 3`) && head.Contains(`"iperf 3`) {
		return iperf3Start().Match(head.Bytes)
	}
	return head.Contains(`event":"error"`) && iperf3Refusal().Match(head.Bytes)
}

func readIperf3Test(in *scan.Input, doc jsondoc.Node) error {
	if !doc.Has("start") {
		return errors.New("this is no whole test of iperf3; read a stream of events without --format")
	}
	wholeIperf3Test(doc).emit(in)
	return nil
}

func wholeIperf3Test(doc jsondoc.Node) iperf3Test {
	return iperf3Test{start: doc.Get("start"), end: doc.Get("end"), failure: doc.Get("error")}
}

func readIperf3Text(in *scan.Input) error {
	docs, err := findDocuments(in, iperf3Start())
	if err != nil {
		return err
	}

	var tests []iperf3Test
	for _, doc := range docs {
		if doc.Has("event") {
			tests = addIperf3Event(tests, doc.Get("event").Text(), doc.Get("data"))
		} else {
			tests = append(tests, wholeIperf3Test(doc.Node))
		}
	}
	for _, test := range tests {
		test.emit(in)
	}
	return nil
}

// addIperf3Event adds an event to the last test, or begins the next test with it.
func addIperf3Event(tests []iperf3Test, event string, data jsondoc.Node) []iperf3Test {
	if event != "start" && event != "end" && event != "error" {
		return tests
	}
	if event == "start" || len(tests) == 0 || tests[len(tests)-1].end.Exists() {
		tests = append(tests, iperf3Test{})
	}

	test := &tests[len(tests)-1]
	switch event {
	case "start":
		test.start = data
	case "end":
		test.end = data
	default:
		test.failure = data
	}
	return tests
}

func (t iperf3Test) emit(in *scan.Input) {
	run := in.NewDraft()
	run.Time = scan.StampOf(t.start.Get("timestamp.timesecs"))
	run.ProducerID = t.start.Get("cookie").Text()
	t.addSettings(run)

	moved := t.addDirection(run, "", "")
	if t.isBidirectional() {
		movedBack := t.addDirection(run, "reverse_", "_bidir_reverse")
		moved = moved && movedBack
	}
	run.AddExtra("local_cpu", t.end.Get("cpu_utilization_percent.host_total").Number(), "%")
	run.AddExtra("remote_cpu", t.end.Get("cpu_utilization_percent.remote_total").Number(), "%")

	switch {
	case t.failure.Exists():
		run.Fail("%s", t.failure.Text())
		run.DiscardMetrics()
	case !t.end.Exists():
		run.Fail("the output ends before the test does")
	case !moved:
		run.Fail("the test reports no data as received")
	}
	in.EmitDraft(run)
}

func (t iperf3Test) isServer() bool { return t.start.Has("accepted_connection") }

// isBidirectional goes by the results too, as older versions do not list the setting.
func (t iperf3Test) isBidirectional() bool {
	return t.start.Get("test_start.bidir").Number() == 1 || t.end.Has("sum_sent_bidir_reverse")
}

func (t iperf3Test) addSettings(run *scan.Draft) {
	settings := t.start.Get("test_start")
	scan.CopyKeys(&run.Config, settings.Index(), "protocol", "num_streams", "reverse")
	run.Axis = "num_streams"
	if t.isBidirectional() {
		run.Config.Set("bidir", record.Number(1))
	}
	// A server's report is a second view of a client's test, and no repeat of it.
	if t.isServer() {
		run.Config.Set("side", record.Text("server"))
	}

	run.Meta.Set("version", scan.Setting(t.start.Get("version")))
	run.Meta.Set("server", scan.Setting(t.start.Get("connecting_to.host")))
	run.KeepSettings("", settings, "bidir")
	run.KeepSetting("target_bitrate", scan.Setting(t.start.Get("target_bitrate")))
	run.KeepSetting("sock_bufsize", scan.Setting(t.start.Get("sock_bufsize")))
	run.KeepSetting("congestion", scan.Setting(t.end.Get("sender_tcp_congestion")))

	run.Declare(record.RoleSetting, "server")
	run.Declare(record.RoleLoad, "num_streams", "target_bitrate")
	run.Declare(record.RoleWorkload, "protocol", "reverse", "bidir", "blksize", "bytes", "blocks")
}

// addDirection adds the metrics of one direction, whose names get the prefix and whose
// sums have the suffix. It reports whether any data moved.
func (t iperf3Test) addDirection(run *scan.Draft, prefix, suffix string) bool {
	udp := t.end.Get("sum" + suffix)
	sender := t.end.First("sum_sent"+suffix, "sum"+suffix)
	sent := sender.Get("bits_per_second").Number() / bitsPerMegabit
	received := t.end.Get("sum_received"+suffix+".bits_per_second").Number() / bitsPerMegabit

	// Old versions give only the sender's rate for UDP, and a server that sends is not told what arrived.
	onlySent := !t.end.Has("sum_received"+suffix) || (t.isServer() && received == 0)
	if onlySent {
		run.AddMetric(prefix+"sent_throughput", sent, "Mbit/s")
	} else {
		run.AddMetric(prefix+"throughput", received, "Mbit/s")
		run.AddExtra(prefix+"sent_throughput", sent, "Mbit/s")
	}

	// A server has zeros for what only the other end can count.
	if !t.isServer() || !onlySent {
		run.AddMetric(prefix+"jitter", udp.Get("jitter_ms").Number(), "ms")
		addFault(run, prefix+"lost_percent", udp.Get("lost_percent").Number(), "%")
	}
	if !t.isServer() || onlySent {
		addFault(run, prefix+"retransmits", sender.Get("retransmits").Number(), "")
	}
	return received > 0 || (onlySent && sent > 0)
}

// addFault adds a metric that is often 0, and so has no meaningful CV.
func addFault(run *scan.Draft, name string, value float64, unit string) {
	run.AddMetric(name, value, unit)
	if run.HasMetric(name) {
		run.Better.Set(name, record.Lower)
		run.Ungraded = append(run.Ungraded, name)
	}
}
