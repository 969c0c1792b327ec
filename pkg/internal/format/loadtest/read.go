package loadtest

import (
	"bytes"
	"errors"

	"bx/pkg/internal/input/scan"
)

// Read reads any load test.
func (o *Options) Read(in *scan.Input) error {
	if IsReport(in.Content.Head()) {
		return o.ReadReport(in)
	}
	return o.ReadOperations(in)
}

// unknownOperations names the near misses that people feed in.
func unknownOperations(head []byte) error {
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	switch {
	case has(`"root_group"`) || has(`"metrics"`) && has(`"http_req_duration"`):
		return errors.New("this is k6's summary, which has no operations; run k6 with `--out json=FILE`")
	case has("<testResults"):
		return errors.New("this JTL is XML; set jmeter.save.saveservice.output_format=csv")
	case has("\x06Result") && has("Attack"):
		return errors.New("this is vegeta's binary format; pipe it through vegeta encode")
	case has(`"latencies"`) && has(`"status_codes"`):
		return scan.NotResult("it is vegeta's summary, which has no operations")
	case has(`"t0"`) && has(`"t1"`):
		return errors.New("operations as JSON lines need t0, t1, ok and load")
	}
	return scan.NotResult("it is no InterUSS report, nor the operations of k6, vegeta or JMeter, nor lines with t0, t1, ok and load")
}
