package serving

import (
	"slices"
	"strconv"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// Later versions of aiperf run a benchmark in phases. They write an export for each
// in phases/NAME, and one above those that pools all but the warm-ups.

var errOnePhase = scan.Repeat("it is one phase of the aiperf run above it")

// phasesOf returns the phases that an export measured. It returns a skip if other exports tell of those better.
func phasesOf(file *source.File, config jsondoc.Node) ([]jsondoc.Node, error) {
	all := config.Get("phases").Items()
	measured := lists.Filter(all, isMeasured)

	if !isInPhaseFolder(file) {
		lacksExport := func(phase jsondoc.Node) bool {
			return file.Sibling("phases/"+phaseName(phase)+"/"+aiperfExport) == nil
		}
		if len(measured) > 1 && !file.Named && !slices.ContainsFunc(measured, lacksExport) {
			return nil, scan.Repeat("it pools the phases below it")
		}
		return measured, nil
	}

	own := lists.Filter(all, func(phase jsondoc.Node) bool { return phaseName(phase) == nearestFolder(file) })
	isWarmup := len(own) == 1 && !isMeasured(own[0])
	isOneOfSeveral := len(own) == 1 && len(measured) > 1
	switch {
	case !file.Named && isWarmup:
		return nil, scan.Repeat("it is one phase of an aiperf run, and only a warm-up")
	case isAIPerfPhase(file) && !isOneOfSeveral:
		return nil, errOnePhase
	case len(own) == 1:
		return own, nil
	}
	return measured, nil
}

func isMeasured(phase jsondoc.Node) bool {
	return !phase.Get("exclude_from_results").True() && phase.Get("kind").Text() != "warmup"
}

func phaseName(phase jsondoc.Node) string { return phase.Get("name").Text() }

func isInPhaseFolder(file *source.File) bool { return slices.Index(file.Folders(), "phases") == 1 }

// isAIPerfPhase reports whether a file lies in phases/NAME below an export.
func isAIPerfPhase(file *source.File) bool {
	return isInPhaseFolder(file) && file.Sibling("../../"+aiperfExport) != nil
}

// keepPhases keeps the settings of the phases that a run measured, and of the warm-ups.
func keepPhases(run *scan.Draft, config jsondoc.Node, own []jsondoc.Node) {
	all := config.Get("phases").Items()
	warmups := slices.DeleteFunc(slices.Clone(all), isMeasured)
	for i, phase := range warmups {
		run.KeepSettings("warmup."+strconv.Itoa(i), phase, "name", "kind", "exclude_from_results")
	}

	if len(own) != 1 {
		for i, phase := range own {
			run.KeepSettings("phases."+strconv.Itoa(i), phase, "name", "kind", "exclude_from_results")
		}
		return
	}

	run.KeepSettings("phase", own[0], "name", "kind", "exclude_from_results", "rate", "concurrency", "requests")
	// Two phases with the same load are no repeats, as the second finds the server's caches full.
	if len(all)-len(warmups) > 1 {
		run.KeepSettings("phase_name", own[0].Get("name"))
	}
}
