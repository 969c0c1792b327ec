package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

const maxConcerns = 12

// A concern is one line of what needs attention.
type concern struct {
	// Concerns are told by rank, lowest first, and then by size, largest first.
	rank int
	size float64
	line document.Line
	// headline, if set, is important enough for the finding.
	headline string
}

// A flagKind is how the report tells one type of flag.
type flagKind struct {
	rank           int
	lead, headline string
	advice         string
}

const noisyRank = 4

var flagKinds = map[string]flagKind{
	record.FlagMixed:         {0, "Mixed runs", "Some configurations mix measurements that may not be alike; distrust their numbers until they are split.", ""},
	record.FlagSplit:         {0, "Runs kept apart", "A field that may be no setting keeps the runs apart.", ""},
	record.FlagDuplicate:     {1, "Duplicate", "", ""},
	record.FlagSkewed:        {2, "Skewed rates", "", ""},
	record.FlagStraggler:     {2, "Slow rank", "", ""},
	record.FlagOutlier:       {noisyRank, "Outlier", "", "Look into that run; `bx-cv --drop-outliers` leaves it out."},
	record.FlagWarmup:        {noisyRank, "Warm-up", "", "Add a warm-up run, or use `bx-cv --drop-first 1`."},
	record.FlagDrift:         {noisyRank, "Drift", "", "Look for heat, caches or other load, and interleave the runs that you compare."},
	record.FlagErrors:        {noisyRank, "Failed requests", "", "The metrics cover the successful ones only."},
	record.FlagWithinProcess: {6, "Within one process", "", ""},
}

func kindOf(flag record.Flag) flagKind {
	if kind, ok := flagKinds[flag.Type]; ok {
		return kind
	}
	return flagKind{rank: 7, lead: "Note"}
}

// A sighting is one flag on one stat.
type sighting struct {
	record.Flag
	setup *dataset.Setup
	point *dataset.Point
	stat  *record.Stat
}

// maxErrorShare is the share of failed requests that matters whatever it does to the grade.
const maxErrorShare = 0.01

// matters keeps the report calm: a cause of noise is told only if the grade would differ without it.
func (s sighting) matters() bool {
	if kindOf(s.Flag).rank != noisyRank {
		return true
	}
	// Among runs that are not repeats, any pattern may show.
	if s.Type != record.FlagErrors && slices.ContainsFunc(s.stat.Flags, func(f record.Flag) bool { return f.Type == record.FlagMixed }) {
		return false
	}
	if s.Type == record.FlagErrors && slices.ContainsFunc(s.stat.Runs, func(r record.RunRef) bool { return float64(r.Errors) > maxErrorShare*float64(r.Requests) }) {
		return true
	}
	return s.stat.CV != nil && s.CVWithout != nil && *s.CVWithout < *s.stat.CV && s.GradeWithout != s.stat.Grade
}

// topic is equal for sightings that are told as one.
func (s sighting) topic() string {
	switch kind := kindOf(s.Flag); {
	case s.Type == record.FlagErrors:
		return s.Type + s.Source + "\x00" + s.setup.Name
	case kind.rank == noisyRank && s.Type != record.FlagDrift:
		// One bad run may be a warm-up in one metric and an outlier in another.
		return "run" + s.Source + "\x00" + s.setup.Name
	case s.Type == record.FlagDrift, s.Type == record.FlagSkewed:
		return s.Type + s.setup.Name
	case s.Type == record.FlagStraggler:
		return s.Type + s.setup.Name + "\x00" + s.point.At.String()
	}
	return s.Type + s.Message
}

// maxVariants is how many different messages with one remedy are told apart.
const maxVariants = 4

func topics(sightings []sighting) (all [][]sighting) {
	for _, alike := range lists.Partition(sightings, func(s sighting) string { return s.Type + s.Fix }) {
		if alike[0].Fix == "" {
			continue
		}
		if variants := lists.Partition(alike, sighting.topic); len(variants) <= maxVariants && !strings.HasSuffix(alike[0].Fix, " phase") {
			all = append(all, variants...)
		} else {
			all = append(all, alike)
		}
	}
	return append(all, lists.Partition(where(sightings, func(s sighting) bool { return s.Fix == "" }), sighting.topic)...)
}

func (v *statView) concerns() []concern {
	var sightings []sighting
	var concerns []concern
	for _, setup := range v.setups {
		var unexplained []sighting
		for _, point := range setup.Points {
			for _, stat := range point.Stats {
				explained := false
				for _, flag := range stat.Flags {
					if s := (sighting{flag, setup, point, stat}); s.matters() {
						sightings = append(sightings, s)
						explained = explained || flag.Type == record.FlagMixed || flag.CVWithout != nil && flag.GradeWithout != record.Poor
					}
				}
				if isPoor(stat) && !explained {
					unexplained = append(unexplained, sighting{record.Flag{}, setup, point, stat})
				}
			}
		}
		if len(unexplained) > 0 {
			concerns = append(concerns, v.tellNoise(unexplained))
		}
	}
	for _, same := range topics(sightings) {
		concerns = append(concerns, v.tell(same))
	}
	mixed := where(sightings, func(s sighting) bool {
		return s.Type == record.FlagMixed && !strings.Contains(s.Message, "being numeric")
	})
	if len(distinct(mixed, func(s sighting) string { return s.Fix })) > 1 {
		concerns = append(concerns, concern{line: document.Say("`bx-group --split` makes all these splits at once, each only where it applies.")})
	}
	slices.SortStableFunc(concerns, func(a, b concern) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.size, a.size)) })
	return concerns
}

// place names where sightings are, as briefly as the report allows.
func (v *statView) place(same []sighting) string {
	points, setups := map[*dataset.Point]bool{}, distinct(same, func(s sighting) string { return s.setup.Name })
	for _, s := range same {
		points[s.point] = true
	}
	setup := same[0].setup
	switch {
	case len(points) == len(v.points):
		return ""
	case len(setups) > 1:
		return " in " + phrase.Count(len(points), "configuration") + ", such as " + setup.Name
	}
	place := ""
	if len(v.setups) > 1 {
		place = " in " + setup.Name
	}
	if len(points) < len(setup.Points) && same[0].Type != record.FlagStraggler {
		place += " at " + setup.Axis + " " + phrase.List(distinct(same, func(s sighting) string { return s.point.At.String() }), 4)
	}
	return place
}

// short takes the folder that all results lie in out of a path or message.
func (v *statView) short(text string) string {
	if v.folder == "" || !strings.Contains(text, v.folder) {
		return text
	}
	v.shortened = true
	return strings.ReplaceAll(text, v.folder, "")
}

// minFolder is the length from which a common folder is worth stating once.
const minFolder = 12

func commonFolder(all []*record.Stat) string {
	folder, found := "", false
	for _, s := range all {
		for _, run := range s.Runs {
			if !found {
				folder, found = run.Source, true
			}
			if !strings.HasPrefix(run.Source, folder) || folder == run.Source {
				folder = settings.CommonFolder([]string{folder, run.Source})
			}
		}
	}
	if len(folder) < minFolder {
		return ""
	}
	return folder
}

func worstOf(same []sighting) sighting {
	size := func(s sighting) float64 {
		if s.stat.CV == nil {
			return 0
		}
		return *s.stat.CV
	}
	return slices.MaxFunc(same, func(a, b sighting) int { return cmp.Compare(size(a), size(b)) })
}

func (s sighting) subject() string {
	if len(s.setup.Points) > 1 {
		return fmt.Sprintf("%s at %s %s", s.stat.Metric, s.setup.Axis, s.point.At)
	}
	return s.stat.Metric
}

func (v *statView) tell(same []sighting) concern {
	worst := worstOf(same)
	kind := kindOf(worst.Flag)
	if kind.rank != noisyRank || worst.stat.CV == nil {
		line := document.Bold(kind.lead).Then("%s: %s", v.place(same), v.short(phrase.Sentence(same[0].Message)))
		return concern{kind.rank, float64(len(same)), line, kind.headline}
	}
	cause, _, _ := strings.Cut(worst.Message, "; without that")
	line := document.Bold(kind.lead).Then("%s: %s.", v.place(same), v.short(cause))
	if worst.CVWithout != nil && worst.GradeWithout != worst.stat.Grade {
		line = line.Then(" That takes the CV of %s from %s (%s) to %s (%s)", worst.subject(), phrase.Percent(*worst.CVWithout), worst.GradeWithout,
			phrase.Percent(*worst.stat.CV), worst.stat.Grade)
		if len(same) > 1 {
			line = line.Then(", and affects %s", phrase.Count(len(same)-1, "more result"))
		}
		line = line.Then(".")
	}
	return concern{rank: noisyRank, size: *worst.stat.CV, line: line.Then(" %s", kind.advice)}
}

func (v *statView) tellNoise(poor []sighting) concern {
	worst := worstOf(poor)
	place := ""
	if len(v.setups) > 1 {
		place = " in " + worst.setup.Name
	}
	line := document.Bold("Noisy").Then("%s: %s has a CV of %s", place, worst.subject(), phrase.Percent(*worst.stat.CV))
	if len(poor) > 1 {
		line = line.Then(", and %s %s Poor", phrase.Count(len(poor)-1, "more result"), phrase.Verb(len(poor)-1, "is", "are"))
	}
	line = line.Then(". No one run explains it")
	if s := worst.stat; s.Min != nil && s.Max != nil && len(s.Runs) == len(s.Values) {
		low, high := slices.Index(s.Values, *s.Min), slices.Index(s.Values, *s.Max)
		if low >= 0 && high >= 0 && s.Runs[low].Source != s.Runs[high].Source {
			return concern{rank: noisyRank, size: *s.CV, line: line.Then("; compare the lowest and highest, %s and %s.",
				v.short(s.Runs[low].Source), v.short(s.Runs[high].Source))}
		}
	}
	return concern{rank: noisyRank, size: *worst.stat.CV, line: line.Then("; steady the machine, or make each run longer.")}
}

// flagLines tells flags that have no place in a ranking, each message once.
func flagLines(flags []record.Flag) []document.Line {
	topics := lists.Partition(flags, func(f record.Flag) string { return f.Type + cmp.Or(f.Fix, f.Message) })
	slices.SortStableFunc(topics, func(a, b []record.Flag) int { return kindOf(a[0]).rank - kindOf(b[0]).rank })
	return capped(each(topics, func(same []record.Flag) document.Line {
		return document.Bold(kindOf(same[0]).lead).Then(": %s", phrase.Sentence(same[0].Message))
	}), maxConcerns)
}

func attention(d *document.Document, items []document.Line) {
	if len(items) > 0 {
		d.Heading(2, "What needs attention")
		d.List(items)
	}
}
