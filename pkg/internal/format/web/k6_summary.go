package web

import "bx/pkg/internal/input/scan"

// K6Summary is not written yet.
var K6Summary = scan.Format{Name: "k6-summary"}
