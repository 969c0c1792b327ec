package system

import (
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

const (
	nanosPerMicro = 1000
	// fioShortestShare is the share of its runtime that a whole time_based job lasts at least.
	fioShortestShare = 0.7
)

var (
	// fioDirections are the parts of an entry. The last comes from unified_rw_reporting.
	fioDirections = []string{"read", "write", "trim", "mixed"}
	// fioNotSettings are the options that are read apart, that name a run or its logs, or that hold credentials.
	fioNotSettings = strings.Fields(`name description readwrite blocksize randseed
		write_bw_log write_lat_log write_iops_log write_hist_log write_iolog
		http_user http_pass http_s3_key http_s3_keyid http_s3_sse_customer_key
		http_s3_security_token http_swift_auth_token`)
	// fioEarlyEnds are the options by which a time_based job may rightly end before its time.
	fioEarlyEnds = strings.Fields(`steadystate ss exitall number_ios io_size io_limit fill_device fill_fs read_iolog`)
	// fioPlainSize matches a single size in powers of 1024. To fio, "4KiB" is 4000.
	fioPlainSize = parse.NewPattern(`^(\d+)([kmg]?)b?$`)
	fioSizeUnits = map[string]float64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
)

// A fioJob is one job of a report.
type fioJob struct {
	report jsondoc.Node
	// clones are the job's entries. There are several if numjobs ran them together without group_reporting.
	clones      []jsondoc.Node
	interrupted bool
}

// option returns the job's own value of an option, or else the global one, by any of its names.
func (j fioJob) option(names ...string) jsondoc.Node {
	if own := j.clones[0].Get("job options").First(names...); own.Exists() {
		return own
	}
	return j.report.Get("global options").First(names...)
}

func (j fioJob) emit(in *scan.Input, axis string) {
	directions := lists.Filter(fioDirections, func(direction string) bool { return len(j.parts(direction)) > 0 })
	isIdle := len(directions) == 0
	if isIdle {
		directions = intendedDirections(j.option("rw", "readwrite").Text())
	}

	for _, direction := range directions {
		run := in.NewDraft()
		run.Axis = axis
		run.Time = scan.StampOf(j.report.First("timestamp_ms", "timestamp"))
		run.ProducerID = fioCloneKey(j.clones[0]) + direction
		j.addSettings(run, direction)
		if !isIdle {
			addFioMetrics(run, j.parts(direction))
		}

		failed := slices.IndexFunc(j.clones, func(entry jsondoc.Node) bool { return entry.Get("error").Number() > 0 })
		switch {
		case failed >= 0:
			run.Fail("the job ended with error %s", j.clones[failed].Get("error").Text())
		case j.interrupted:
			run.Fail("fio was stopped by a signal")
		case isIdle:
			run.Fail("the job did no I/O")
		case j.endedEarly():
			run.Fail("the job ended long before its runtime of %s", j.option("runtime").Text())
		}
		in.EmitDraft(run)
	}
}

// endedEarly reports whether a time_based job was stopped. A killed fio leaves no message, only its last status report.
func (j fioJob) endedEarly() bool {
	timeBased := j.option("time_based")
	if !timeBased.Exists() || timeBased.Text() == "0" || j.mayEndEarly() {
		return false
	}

	text := j.option("runtime").Text()
	if _, isSeconds := parse.Number(text); isSeconds {
		text += "s"
	}
	planned, err := time.ParseDuration(text)
	lasted := slices.Max(lists.Map(j.clones, fioRuntime))
	return err == nil && lasted < fioShortestShare*float64(planned.Milliseconds())
}

// mayEndEarly looks at the other jobs too, as one with exitall ends them all.
func (j fioJob) mayEndEarly() bool {
	endsAll := func(entry jsondoc.Node) bool { return entry.Get("job options").Has("exitall") }
	return j.option(fioEarlyEnds...).Exists() || slices.ContainsFunc(fioEntries(j.report), endsAll)
}

// parts returns the figures of the clones that did I/O in a direction.
func (j fioJob) parts(direction string) []jsondoc.Node {
	parts := lists.Map(j.clones, func(entry jsondoc.Node) jsondoc.Node { return entry.Get(direction) })
	return lists.Filter(parts, func(part jsondoc.Node) bool {
		return part.Get("io_bytes").Number() > 0 || part.Get("iops").Number() > 0
	})
}

// intendedDirections gives a job that did nothing the configs of its repeats that worked.
func intendedDirections(pattern string) []string {
	if strings.Contains(pattern, "rw") {
		return []string{"read", "write"}
	}

	named := lists.Filter(fioDirections, func(direction string) bool { return strings.Contains(pattern, direction) })
	if len(named) == 0 {
		return []string{"read"}
	}
	return named
}

func (j fioJob) addSettings(run *scan.Draft, direction string) {
	entry := j.clones[0]
	run.Config.Set("name", scan.Setting(entry.Get("jobname")))
	if isFioJob(entry) {
		run.Config.Set("client", scan.Setting(entry.Get("hostname")))
	}
	run.Config.Set("direction", record.Text(direction))
	run.Config.Set("rw", scan.Setting(j.option("rw", "readwrite")))
	run.Config.Set("bs", j.blockSize())
	for _, key := range []string{"iodepth", "numjobs", "ioengine", "direct"} {
		run.Config.Set(key, record.Infer(j.option(key).Text()))
	}

	// A key that the run has already is left as it is, so the job's options go first.
	run.Meta.Set("version", scan.Setting(j.report.Get("fio version")))
	run.KeepSettings("", entry.Get("job options"), fioNotSettings...)
	run.KeepSettings("", j.report.Get("global options"), fioNotSettings...)

	run.Declare(record.RoleLoad, "iodepth", "numjobs", "rate", "rate_iops")
	run.Declare(record.RoleWorkload, "rw", "bs", "bsrange", "bssplit", "size", "rwmixread", "rwmixwrite",
		"direct", "sync", "fsync", "fdatasync")
}

// blockSize is in bytes, so that "4k" and "4096" are alike. A list of sizes stays as it was written.
func (j fioJob) blockSize() record.Value {
	text := j.option("bs", "blocksize").Text()
	match := fioPlainSize().FindStringSubmatch(strings.ToLower(text))
	if match == nil || j.option("kb_base").Text() == "1000" {
		return record.Infer(text)
	}

	count, _ := parse.Number(match[1])
	return record.Number(count * fioSizeUnits[match[2]])
}

// addFioMetrics adds up the rates of clones that ran together.
func addFioMetrics(run *scan.Draft, parts []jsondoc.Node) {
	var iops, bandwidth float64
	for _, part := range parts {
		iops += part.Get("iops").Number()
		bandwidth += part.Get("bw").Number()
	}
	run.AddMetric("iops", iops, "ops/s")
	run.AddMetric("bandwidth", bandwidth, "KiB/s")
	// The bandwidth is the IOPS times the block size.
	run.Ungraded = []string{"bandwidth"}

	run.AddMetric("clat_mean", meanFioLatency(parts, "clat"), "us")
	run.AddExtra("slat_mean", meanFioLatency(parts, "slat"), "us")
	run.AddExtra("lat_mean", meanFioLatency(parts, "lat"), "us")

	if len(parts) > 1 {
		const message = "the percentiles of several jobs cannot be combined; run fio with --group_reporting to get them"
		run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Message: message})
		return
	}
	addFioPercentiles(run, parts[0], "clat")
	addFioPercentiles(run, parts[0], "lat")
}

// fioLatency returns the figures of one kind of latency, and how many of their unit make a microsecond.
func fioLatency(part jsondoc.Node, kind string) (figures jsondoc.Node, perMicro float64) {
	if part.Has(kind + "_ns") {
		return part.Get(kind + "_ns"), nanosPerMicro
	}
	return part.Get(kind), 1
}

// meanFioLatency weighs each clone by its number of operations. It is NaN if the latency was not measured.
func meanFioLatency(parts []jsondoc.Node, kind string) float64 {
	var sum, total float64
	for _, part := range parts {
		figures, perMicro := fioLatency(part, kind)
		weight, isCounted := figures.Get("N").Float()
		if !isCounted {
			weight = part.Get("io_bytes").Number()
		}

		if mean := figures.Get("mean").Number(); mean > 0 {
			sum += weight * mean / perMicro
			total += weight
		}
	}
	return sum / total
}

func addFioPercentiles(run *scan.Draft, part jsondoc.Node, kind string) {
	figures, perMicro := fioLatency(part, kind)
	for key, value := range figures.Get("percentile").Members() {
		// Old versions fill unused places with zeros.
		percent, _ := parse.Number(key)
		micros := value.Number() / perMicro
		if !(percent > 0 && micros > 0) {
			continue
		}

		name := kind + "_p" + record.Number(percent).String()
		if percent == 99 {
			run.AddMetric(name, micros, "us")
		} else {
			run.AddExtra(name, micros, "us")
		}
	}
}
