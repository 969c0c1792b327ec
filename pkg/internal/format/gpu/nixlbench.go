package gpu

import "bx/pkg/internal/input/scan"

// NIXLBench is not written yet.
var NIXLBench = scan.Format{Name: "nixlbench"}
