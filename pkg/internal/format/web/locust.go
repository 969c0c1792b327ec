package web

import "bx/pkg/internal/input/scan"

// Locust is not written yet.
var Locust = scan.Format{Name: "locust"}
