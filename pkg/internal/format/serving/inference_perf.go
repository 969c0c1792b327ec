package serving

import "bx/pkg/internal/input/scan"

// InferencePerf is not written yet.
var InferencePerf = scan.Format{Name: "inference-perf"}
