package group

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

func also(keys ...string) string {
	return "bx-group --also " + phrase.ShellWord(strings.Join(keys, ","))
}

// flagMixed raises a flag whose message gets the command that splits the group in place of FIX.
func (b *bucket) flagMixed(group *record.Group, basis string, keys []string, format string, args ...any) {
	if b.splitKeys == nil {
		b.splitKeys = keys
	}
	fix := also(keys...)
	group.Flags = append(group.Flags, flagf(record.FlagMixed, fix, strings.Replace(format, "FIX", "`"+strings.ReplaceAll(fix, "%", "%%")+"`", 1), args...))
	group.Flags[len(group.Flags)-1].Basis = basis
}

// flagHiddenSettings finds the keys outside the configuration in which the runs differ.
func (b *bucket) flagHiddenSettings(group *record.Group, runs []repetition) {
	var details, keys []string
	for _, key := range b.differingKeys(runs) {
		if b.differsBetweenRepeats(key) {
			continue
		}
		// A run of many records, such as the ranks of a job, is described by all their values.
		kinds := map[string]bool{}
		var all []record.Value
		for _, run := range runs {
			values := make([]record.Value, len(run))
			for i, row := range run {
				values[i] = b.origins[row].hidden.Get(key)
			}
			values = settings.Distinct(values)
			if kind := strings.Join(spelled(values, 1<<20), "\x00"); !kinds[kind] {
				kinds[kind], all = true, append(all, values...)
			}
		}
		if len(kinds) < 2 || len(kinds) == len(runs) && b.roles.Get(key) == record.RoleLabel {
			continue
		}
		all = settings.Distinct(all)
		group.Varies.Set(key, all[:min(len(all), 100)])
		keys, details = append(keys, key), append(details, key+" ("+phrase.List(spelled(all, 40), 4)+")")
	}
	if len(keys) > 0 {
		basis := record.BasisKeys
		if len(keys) == 1 && b.roles.Get(keys[0]) == record.RolePhase {
			basis = record.BasisPhases
		}
		b.flagMixed(group, basis, keys, "the runs differ in %s; split them with FIX, or accept that with `--ignore`", phrase.List(details, 4))
	}
}

// differingKeys is a quick first pass, as most keys have one value throughout.
func (b *bucket) differingKeys(runs []repetition) []string {
	if len(runs) < 2 {
		return nil
	}
	differing, first := map[string]bool{}, b.origins[runs[0][0]].hidden
	var keys []string
	compare := func(x, y record.Fields) {
		for i, field := range x {
			if (i >= len(y) || y[i] != field) && !differing[field.Key] && y.Get(field.Key).String() != field.Value.String() {
				differing[field.Key], keys = true, append(keys, field.Key)
			}
		}
	}
	for _, run := range runs {
		for _, row := range run {
			compare(first, b.origins[row].hidden)
			compare(b.origins[row].hidden, first)
		}
	}
	slices.Sort(keys)
	return keys
}

func spelled(values []record.Value, limit int) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = phrase.Shorten(cmp.Or(value.String(), "none"), limit)
	}
	return texts
}

// flagPlaces finds runs that fall into several files or folders, each of which holds several.
func (b *bucket) flagPlaces(group *record.Group, runs []repetition, options *Options) {
	if len(runs) < 2 || slices.Contains(options.Ignore, "dir") {
		return
	}
	check := func(noun string, keys []string, weigh bool, place func(*origin) string) (flagged, spread bool) {
		counts := map[string]int{}
		var crowded []string
		for _, run := range runs {
			o := b.origins[run[0]]
			name, weight := place(o), 1
			// A file of repeats is a set of its own, unless it is one in a dated series.
			if weigh && len(o.repeats) > 0 && (len(runs) == 2 || o.at == 0) {
				weight = 2
			}
			if counts[name] += weight; counts[name] >= 2 && counts[name]-weight < 2 {
				crowded = append(crowded, name)
			}
		}
		if len(crowded) < 2 {
			return false, len(counts) > 1
		}
		slices.Sort(crowded)
		common := settings.CommonFolder(crowded)
		for i := range crowded {
			crowded[i] = strings.TrimPrefix(crowded[i], common)
		}
		message := "the runs fall into %d %ss that each hold several (%s); if those are different settings, split them with FIX"
		if noun == "folder" {
			message += ", or name the folders with `bx-scan --path`"
		}
		b.flagMixed(group, record.BasisPlaces, keys, message, len(crowded), noun, phrase.List(crowded, 4))
		return true, true
	}
	for level, spread := 0, true; spread && level < 64; level++ {
		key := strings.TrimSuffix("dir."+strconv.Itoa(level), ".0")
		var flagged bool
		if flagged, spread = check("folder", []string{key}, false, func(o *origin) string { return ancestor(o.dir, level) }); flagged {
			return
		}
	}
	if slices.Contains(options.Ignore, "file") {
		return
	}
	var keys []string
	first := b.origins[runs[0][0]]
	if slices.ContainsFunc(runs, func(r repetition) bool { return b.origins[r[0]].dir != first.dir }) {
		keys = append(keys, "dir")
	}
	if slices.ContainsFunc(runs, func(r repetition) bool { return b.origins[r[0]].hidden.Get("file") != first.hidden.Get("file") }) {
		keys = append(keys, "file")
	}
	if len(keys) > 0 && group.Varies == nil {
		check("file", keys, true, func(o *origin) string { return o.Source })
	}
}

// unlikeRatio is how far apart the means of phases, or two means of rates, may lie unremarked.
const unlikeRatio = 1.25

// flagUnlikeParts checks the records that are averaged into one run.
func (b *bucket) flagUnlikeParts(group *record.Group, runs []repetition) {
	if !slices.ContainsFunc(runs, func(r repetition) bool { return len(r) > 1 }) {
		return
	}
	phases := lists.Partition(slices.Concat(runs...), func(row int) string { return b.hiddenWithRole(row, record.RolePhase).String() })
	phasesTold := len(phases) < 2
	for _, c := range b.columns {
		if !unit.IsRate(c.unit) {
			continue
		}
		var means []float64
		worst := [2]float64{1, 1}
		for _, phase := range phases {
			values := c.valuesOf(phase)
			if len(values) == 0 || slices.Min(values) <= 0 {
				continue
			}
			mean := stats.Mean(values)
			if means = append(means, mean); mean/harmonicMean(values) > worst[0]/worst[1] {
				worst = [2]float64{mean, harmonicMean(values)}
			}
		}
		if !phasesTold && len(means) > 1 && slices.Max(means) > unlikeRatio*slices.Min(means) {
			phasesTold = true
			b.flagMixed(group, record.BasisPhases, []string{settings.KeyWithRole(b.roles, record.RolePhase)}, "each run averages unlike phases, whose %s ranges from %s to %s; split them with FIX",
				c.name, unit.Show(slices.Min(means), c.unit), unit.Show(slices.Max(means), c.unit))
		}
		if worst[0] > unlikeRatio*worst[1] {
			flag := flagf(record.FlagSkewed, "", "the rates averaged into %s are so skewed that their mean, %s, misleads: work over mean time gives %s; judge by the times",
				c.name, unit.Show(worst[0], c.unit), unit.Show(worst[1], c.unit))
			flag.Metric = c.name
			group.Flags = append(group.Flags, flag)
		}
	}
}

func harmonicMean(values []float64) float64 {
	sum := 0.0
	for _, x := range values {
		sum += 1 / x
	}
	return float64(len(values)) / sum
}
