package web

import "bx/pkg/internal/input/scan"

// Wrk is not written yet.
var Wrk = scan.Format{Name: "wrk"}
