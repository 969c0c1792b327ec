// Package format is the table of the result formats that bx knows. [Reader] takes
// the user's options, and gives the function that recognises a file by its
// content and reads it as runs.
//
// The formats themselves are in the folders below, one file for each. To add one,
// write a [scan.Format] there and give it a line in the table in this file.
// detect.go shows how a file meets its format, and json.go how a JSON document does.
package format

import (
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/format/gpu"
	"bx/pkg/internal/format/loadtest"
	"bx/pkg/internal/format/micro"
	"bx/pkg/internal/format/nixl"
	"bx/pkg/internal/format/powersched"
	"bx/pkg/internal/format/runfolder"
	"bx/pkg/internal/format/serving"
	"bx/pkg/internal/format/system"
	"bx/pkg/internal/format/web"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// table returns the formats. They are tried in this order, so the most general come last.
func table(options Options) []scan.Format {
	return []scan.Format{
		serving.GuideLLM,
		serving.VLLM,
		serving.SGLang,
		serving.AIPerf,
		options.unlessPlain(serving.InferencePerf),
		options.unlessPlain(serving.LlamaBench),
		options.unlessPlain(serving.VLLMOffline),
		micro.Hyperfine,
		micro.Go,
		micro.GoogleBenchmark,
		micro.JMH,
		micro.Pytest,
		micro.Criterion,
		options.unlessPlain(micro.BenchmarkDotNet),
		options.unlessPlain(micro.Pyperf),
		options.unlessPlain(micro.ActionBenchmark),
		gpu.NCCL,
		gpu.NIXLBench,
		gpu.OSU,
		options.unlessPlain(gpu.UCX),
		options.unlessPlain(system.Fio),
		options.unlessPlain(system.Iperf3),
		options.unlessPlain(web.K6Summary),
		web.Wrk,
		options.unlessPlain(web.Locust),
		nixl.LogFormat,
		powersched.LogFormat(options.ScopeChoice),
		loadtest.ReportFormat,
		loadtest.OperationsFormat,
		generic.CSV(options.Generic),
		generic.JSON(options.Generic),
	}
}

// known is the table for the uses that no option changes.
var known = table(Options{})

// Options are the user's choices about reading.
type Options struct {
	// All adds the metrics that are left out by default.
	All bool
	// Named, if set, adds those of them that it matches.
	Named func(metric string) bool
	// Forced names the format of every file; "" recognises each.
	Forced string

	// The rest belong to single formats, to which the table hands them.
	Generic generic.Options
	powersched.ScopeChoice
}

// All returns the formats, in the order in which they are tried.
func All() []scan.Format { return known }

// Names returns the names of the formats.
func Names() []string {
	return lists.Map(known, func(f scan.Format) string { return f.Name })
}

// Companion is the [scan.Options.Companion] that knows the companion files of every format.
func Companion(file *source.File) error { return companionAmong(known, file) }

// Companions returns [Companion] as it is under the options.
func Companions(options Options) func(*source.File) error {
	formats := table(options)
	return func(file *source.File) error { return companionAmong(formats, file) }
}

func companionAmong(formats []scan.Format, file *source.File) error {
	if skip := runfolder.Companion(file); skip != nil {
		return skip
	}

	for _, f := range formats {
		if f.Companion == nil {
			continue
		}
		if skip := f.Companion(file); skip != nil {
			return skip
		}
	}
	return nil
}
