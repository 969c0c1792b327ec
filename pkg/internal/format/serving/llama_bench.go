package serving

import "bx/pkg/internal/input/scan"

// LlamaBench is not written yet.
var LlamaBench = scan.Format{Name: "llama-bench"}
