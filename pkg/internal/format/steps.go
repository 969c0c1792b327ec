package format

import "bx/pkg/internal/steps"

var interUSS = Format{
	Name:       "interuss",
	About:      "reports of InterUSS's benchmarker",
	isStream:   func(_ *input, head []byte) bool { return steps.IsReport(head) },
	readStream: func(in *input) error { return new(steps.Options).ReadReport(in.Input) },
}

var loadOperations = Format{
	Name:       "load",
	About:      "the operations of k6, vegeta or JMeter, as steps under the default criteria of bx-steps",
	isStream:   func(_ *input, head []byte) bool { return steps.IsOperations(head) },
	readStream: func(in *input) error { return new(steps.Options).ReadOperations(in.Input) },
}
