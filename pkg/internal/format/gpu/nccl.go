package gpu

import "bx/pkg/internal/input/scan"

// NCCL is not written yet.
var NCCL = scan.Format{Name: "nccl"}
