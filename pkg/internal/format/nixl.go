package format

import "bx/pkg/internal/format/nixl"

var nixlEP = Format{
	Name:       nixl.Format,
	About:      "NIXL EP and DeepEP logs, and CloudAI's run folders",
	isStream:   func(_ *input, head []byte) bool { return !isJSON(head) && nixl.IsLog(head) },
	readStream: func(in *input) error { return nixl.Read(in.Input) },
	isLog:      true,
	claims:     nixl.InFolder,
}
