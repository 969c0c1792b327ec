package micro

import "bx/pkg/internal/input/scan"

// Pyperf is not written yet.
var Pyperf = scan.Format{Name: "pyperf"}
