package micro

import "bx/pkg/internal/input/scan"

// ActionBenchmark is not written yet.
var ActionBenchmark = scan.Format{Name: "action-benchmark"}
