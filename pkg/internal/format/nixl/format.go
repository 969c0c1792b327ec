package nixl

import "bx/pkg/internal/input/scan"

// LogFormat is how bx-scan recognises and reads NIXL EP's results.
var LogFormat = scan.Format{
	Name:  Format,
	About: "NIXL EP and DeepEP logs, and CloudAI's run folders",
	Text: &scan.Text{
		Match:    func(head scan.Head) bool { return IsLog(head.Bytes) },
		Read:     Read,
		Anywhere: true,
		Claims:   InFolder,
	},
}
