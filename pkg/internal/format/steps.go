package format

import "bx/pkg/internal/format/loadtest"

var interUSS = Format{
	Name:       "interuss",
	About:      "reports of InterUSS's benchmarker",
	isStream:   func(_ *input, head []byte) bool { return loadtest.IsReport(head) },
	readStream: func(in *input) error { return new(loadtest.Options).ReadReport(in.Input) },
}

var loadOperations = Format{
	Name:       "load",
	About:      "the operations of k6, vegeta or JMeter, as steps under the default criteria of bx-steps",
	isStream:   func(_ *input, head []byte) bool { return loadtest.IsOperations(head) },
	readStream: func(in *input) error { return new(loadtest.Options).ReadOperations(in.Input) },
}
