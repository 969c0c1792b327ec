package system

import "bx/pkg/internal/input/scan"

// Iperf3 is not written yet.
var Iperf3 = scan.Format{Name: "iperf3"}
