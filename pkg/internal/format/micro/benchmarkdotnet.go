package micro

import "bx/pkg/internal/input/scan"

// BenchmarkDotNet is not written yet.
var BenchmarkDotNet = scan.Format{Name: "benchmarkdotnet"}
