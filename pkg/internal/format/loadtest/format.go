package loadtest

import "bx/pkg/internal/input/scan"

// ReportFormat is how bx-scan recognises and reads InterUSS's reports, with the default options.
var ReportFormat = scan.Format{
	Name:  "interuss",
	About: "reports of InterUSS's benchmarker",
	Text: &scan.Text{
		Match:     func(head scan.Head) bool { return IsReport(head.Bytes) },
		Read:      func(in *scan.Input) error { return new(Options).ReadReport(in) },
		MayBeJSON: true,
	},
}

// OperationsFormat is how bx-scan recognises and reads a load tool's operations, with the default options.
var OperationsFormat = scan.Format{
	Name:  "load",
	About: "k6, vegeta or JMeter operations, or Locust's history, as steps under the default criteria of bx-steps",
	Text: &scan.Text{
		Match:     func(head scan.Head) bool { return IsOperations(head.Bytes) },
		Read:      func(in *scan.Input) error { return new(Options).ReadOperations(in) },
		MayBeJSON: true,
	},
}
