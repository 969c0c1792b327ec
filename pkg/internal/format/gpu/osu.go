package gpu

import "bx/pkg/internal/input/scan"

// OSU is not written yet.
var OSU = scan.Format{Name: "osu"}
