package gpu

import "bx/pkg/internal/input/scan"

// UCX is not written yet.
var UCX = scan.Format{Name: "ucx"}
