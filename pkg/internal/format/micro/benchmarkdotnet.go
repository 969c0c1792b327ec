package micro

import (
	"errors"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// BenchmarkDotNet reads BenchmarkDotNet's JSON reports. Each launch is a process
// of its own and so a run, whose iterations are its repeats.
var BenchmarkDotNet = scan.Format{
	Name:  "benchmarkdotnet",
	About: "BenchmarkDotNet's JSON, full or brief",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("HostEnvironmentInfo") && doc.Has("Benchmarks") },
		NewReader: scan.EachDocument(readDotNet),
	},
}

var (
	dotNetCircumstances = []string{
		"BenchmarkDotNetVersion", "OsVersion", "ProcessorName", "LogicalCoreCount", "RuntimeVersion",
		"Architecture", "Configuration", "HasAttachedDebugger",
	}
	// dotNetGeneratedID matches the name that a job gets if it has none. It may differ from report to report.
	dotNetGeneratedID = parse.NewPattern(`^Job-[A-Z]{6}\b`)
)

func readDotNet(in *scan.Input, doc jsondoc.Node) error {
	report := doc.Index()
	benchmarks := report["Benchmarks"].Items()
	if len(benchmarks) == 0 {
		return errors.New("there are no BenchmarkDotNet results")
	}

	host := report["HostEnvironmentInfo"].Index()
	started := dotNetTime(report["Title"].Text())
	for _, node := range benchmarks {
		benchmark := node.Index()
		launches := dotNetLaunches(benchmark)

		for i, iterations := range launches {
			run := newDotNetRun(in, benchmark)
			scan.CopyKeys(&run.Meta, host, dotNetCircumstances...)
			run.Time = started
			if started != "" {
				run.ProducerID = benchmark["DisplayInfo"].Text()
			}

			run.AddRepeats("time", iterations, "ns")
			if !run.HasMetric("time") {
				run.Fail("the benchmark has no result; see BenchmarkDotNet's log")
			} else if i == len(launches)-1 {
				// Memory is measured once. On each launch it would seem to repeat without noise.
				addDotNetMemory(run, benchmark["Memory"])
			}
			in.EmitDraft(run)
		}
	}
	return nil
}

// dotNetTime reads the time at the end of a title such as "Sorting-20260301-100000". It is "" if there is none.
func dotNetTime(title string) string {
	const layout = "20060102-150405"
	started, err := time.Parse(layout, title[max(0, len(title)-len(layout)):])
	if err != nil {
		return ""
	}
	return parse.Stamp(started)
}

func newDotNetRun(in *scan.Input, benchmark scan.Members) *scan.Draft {
	name := benchmark["FullName"].Text()
	if name == "" {
		name = benchmark["Type"].Text() + "." + benchmark["Method"].Text()
	}

	run := newRun(in, name)
	run.InOrder = true
	run.Config.Set("job", record.Text(dotNetJob(benchmark)))

	// The name holds the parameters too, as in Sort(N: 10, Order: "up").
	template := name
	for param := range strings.SplitSeq(benchmark["Parameters"].Text(), "&") {
		label, value, hasValue := strings.Cut(param, "=")
		if !hasValue {
			continue
		}
		key, isAdded := addParam(&run.Config, label, record.Text(value))
		if isAdded && run.Config.Get(key).String() == value {
			template = withDotNetPlaceholder(template, label, value, key)
		}
	}
	if template != name && !strings.ContainsAny(name, "{}") {
		run.NamePattern = template
	}
	return run
}

// withDotNetPlaceholder puts {key} in place of the value of one parameter in a name.
func withDotNetPlaceholder(name, label, value, key string) string {
	for _, before := range []string{"(" + label + ": ", ", " + label + ": "} {
		name = strings.Replace(name, before+value+",", before+"{"+key+"},", 1)
		name = strings.Replace(name, before+value+")", before+"{"+key+"})", 1)
		name = strings.Replace(name, before+`"`+value+`"`, before+`"{`+key+`}"`, 1)
	}
	return name
}

// dotNetJob takes the job from a text such as "Sorting.Quick: ShortRun(LaunchCount=1) [N=10]", its only place.
func dotNetJob(benchmark scan.Members) string {
	_, job, _ := strings.Cut(benchmark["DisplayInfo"].Text(), benchmark["MethodTitle"].Text()+": ")
	if benchmark["Parameters"].Text() != "" {
		job, _, _ = strings.Cut(job, " [")
	}
	return dotNetGeneratedID().ReplaceAllString(job, "Job")
}

// dotNetLaunches returns the nanoseconds per operation of each iteration in each launch.
// A launch that failed has none. A brief report does not tell launches apart, and gives one.
func dotNetLaunches(benchmark scan.Members) [][]float64 {
	statistics := benchmark["Statistics"]
	launchOf := func(measurement jsondoc.Node) string { return measurement.Get("LaunchIndex").Raw() }
	launches := lists.Partition(benchmark["Measurements"].Items(), launchOf)

	switch {
	case !statistics.Exists():
		return [][]float64{nil}
	case len(launches) > 1:
		return lists.Map(launches, dotNetResults)
	case statistics.Get("OriginalValues.0").Exists():
		return [][]float64{scan.Numbers(statistics.Get("OriginalValues"))}
	}
	return [][]float64{{statistics.Get("Mean").Number()}}
}

// dotNetResults picks the measurements that are left after warm-up, overhead and outliers are taken out.
func dotNetResults(measurements []jsondoc.Node) []float64 {
	var times []float64
	for _, measurement := range measurements {
		// Early versions have no stages, and Result is a mode.
		if measurement.First("IterationStage", "IterationMode").Text() == "Result" {
			times = append(times, measurement.Get("Nanoseconds").Number()/measurement.Get("Operations").Number())
		}
	}
	return times
}

func addDotNetMemory(run *scan.Draft, memory jsondoc.Node) {
	// Without the memory diagnoser there may be zeros, which count no operations.
	if memory.Get("TotalOperations").Number() > 0 {
		run.AddMetric("memory", memory.Get("BytesAllocatedPerOperation").Number(), "B")
	}
}
