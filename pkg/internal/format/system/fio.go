package system

import "bx/pkg/internal/input/scan"

// Fio is not written yet.
var Fio = scan.Format{Name: "fio"}
