package group

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// folderFile stands for the files of a run that is a folder. It is a name that tells nothing.
const folderFile = "run0"

// pathOf returns the path whose names may hold a run's settings, or "" if it has none.
func (r *rules) pathOf(from *origin) string {
	if folder := r.folderOf(from); folder != "" {
		return folder + "/" + folderFile
	}
	if isPipe(from.Source) {
		return ""
	}
	return from.Source
}

// pathsOf returns the different paths of those runs that have one.
func (r *rules) pathsOf(members []*origin) []string {
	var paths []string
	last := ""
	for _, from := range members {
		// The rows of one file stand together, and may be very many.
		if path := r.pathOf(from); path != "" && path != last {
			paths = append(paths, path)
			last = path
		}
	}
	return lists.Distinct(paths)
}

// folderOf returns the folder of a run that has several files, or "". The names of those files are no settings.
func (r *rules) folderOf(from *origin) string {
	return cmp.Or(from.folder, r.runFolders[from.Run])
}

// findRunFolders returns, for each run whose records come from several files, the folder that holds them all.
func findRunFolders(buckets []*bucket) map[string]string {
	if areFromOneFile(buckets) {
		return nil
	}
	origins := allMembers(buckets)

	// A run's shared path is its first source, cut down to a folder by any other source.
	shared := make(map[string]string, len(origins))
	folders := map[string]string{}
	for _, from := range origins {
		path, seen := shared[from.Run]
		switch {
		case from.Run == "" || from.Source == "":
		case !seen:
			shared[from.Run] = from.Source
		case path != from.Source:
			path = settings.CommonFolder([]string{path, from.Source})
			shared[from.Run] = path
			folders[from.Run] = cmp.Or(strings.TrimRight(path, "/!"), ".")
		}
	}
	return folders
}

// areFromOneFile reports whether all the rows have the same source.
func areFromOneFile(buckets []*bucket) bool {
	var first *origin
	for _, b := range buckets {
		for _, from := range b.origins {
			first = cmp.Or(first, from)
			if from.Source != first.Source {
				return false
			}
		}
	}
	return true
}

// findNames looks for the settings in the names of files and folders that divide the buckets.
func findNames(sides []*inference) {
	for _, side := range sides {
		side.options.findings = side.find(side.buckets, side.nameOptions())
	}
	if len(sides) > 1 {
		shareNames(sides)
	}
}

// takeNames divides the buckets by what findNames has found, and returns those keys.
func takeNames(sides []*inference) []string {
	var taken []string
	for _, side := range sides {
		keys := side.keysToTake()
		if len(keys) > 0 {
			side.divideByNames(keys)
			taken = append(taken, keys...)
		}
	}
	return lists.Distinct(taken)
}

// wantsNames reports whether the user has named a key that only the names can hold.
func (in *inference) wantsNames() bool {
	return len(in.nameOptions().Wanted) > 0
}

// nameOptions asks for the keys that the user has named and that no run has.
func (in *inference) nameOptions() names.Options {
	options := names.Options{
		IgnoreFolders: in.options.overlooks(dirKey),
		IgnoreFiles:   in.options.overlooks(fileKey),
		Ignore:        slices.Concat(in.options.Ignore, in.options.earlier.Ignore),
	}
	for _, key := range in.keys.unknown(in.options.chosenKeys()) {
		if !slices.Contains(in.chosenInMeta, key) && !isPartKey(key) {
			options.Wanted.Set(key, nil)
		}
	}
	return options
}

// find compares the paths within each bucket. It returns nil if that can tell nothing.
func (in *inference) find(buckets []*bucket, options names.Options) *names.Findings {
	wantsNone := len(options.Wanted) == 0
	if (options.IgnoreFolders && options.IgnoreFiles) || (in.options.keysAreFixed() && wantsNone) {
		return nil
	}

	var groups []names.Group
	for _, b := range buckets {
		groups = append(groups, in.nameGroups(b)...)
	}
	differsFromFirst := func(g names.Group) bool { return len(g.Paths) > 1 || g.Paths[0] != groups[0].Paths[0] }
	if wantsNone && !slices.ContainsFunc(groups, differsFromFirst) {
		return nil
	}
	return names.Find(groups, options)
}

// nameGroups returns the paths of a bucket's runs.
func (in *inference) nameGroups(b *bucket) []names.Group {
	members := b.members()
	paths := in.options.pathsOf(members)
	if len(paths) == 0 {
		return nil
	}

	format := members[0].hiddenValue(formatKey).String()
	if b.rowCount > 0 {
		group := names.Group{Config: b.config, Format: format, Paths: paths}
		if b.axis != "" {
			group.Sweep = b.axis + settings.Key(b.config, b.axis)
		}
		return []names.Group{group}
	}

	// Runs that failed early lack settings, so their equal configs do not show them to be alike.
	return lists.Map(paths, func(path string) names.Group {
		return names.Group{Config: b.config, Format: format, Paths: []string{path}}
	})
}

// keysToTake returns the keys that were found. Where the user has fixed the keys, those alone are taken.
func (in *inference) keysToTake() []string {
	findings := in.options.findings
	if findings == nil {
		return nil
	}
	return lists.Filter(findings.Keys, func(key string) bool {
		return !in.options.keysAreFixed() || slices.Contains(in.options.chosenKeys(), key)
	})
}

// divideByNames gives the runs these keys from their names.
func (in *inference) divideByNames(keys []string) {
	isTaken := func(field record.Entry[record.Value]) bool { return slices.Contains(keys, field.Key) }
	in.divideByParts(keys, func(from *origin) record.Fields {
		return lists.Filter(in.options.findings.Settings(in.options.pathOf(from)), isTaken)
	})
}

// divideByParts gives the runs these keys, whose values are parts of their names.
func (in *inference) divideByParts(keys []string, partsOf func(*origin) record.Fields) {
	in.buckets = divide(in.buckets, func(_ *bucket, from *origin) record.Fields { return partsOf(from) })

	// The keys lead the config, as those of bx-scan --path do, unless the user has given an order.
	order := slices.Concat(in.options.By, keys)
	for _, b := range in.buckets {
		gained := lists.Filter(b.found, func(key string) bool { return slices.Contains(keys, key) })
		if len(gained) == 0 {
			continue
		}

		b.config = ledBy(b.config, order)
		for _, key := range gained {
			b.setRole(key, record.RoleFromName)
		}
	}
}

// ledBy returns a config that starts with those of the keys that it has.
func ledBy(config record.Fields, keys []string) record.Fields {
	var leading record.Fields
	for _, key := range keys {
		leading.Set(key, config.Get(key))
	}
	return append(leading, config.Without(keys...)...)
}

// shareNames looks on each side for the keys that were found on any.
func shareNames(sides []*inference) {
	found := lists.Map(sides, (*inference).foundValues)

	// A side that lacks a whole level of setups has given their key to the next level.
	mostLevels := slices.Max(lists.Map(found, setupLevels))
	var wanted record.Map[[]record.Value]
	var baseWords []string
	for i, ofSide := range found {
		for _, entry := range ofSide {
			if !names.IsSetupKey(entry.Key) || setupLevels(ofSide) == mostLevels {
				wanted.Set(entry.Key, settings.Distinct(slices.Concat(wanted.Get(entry.Key), entry.Value)))
			}
		}
		if len(ofSide) > 0 {
			baseWords = append(baseWords, sides[i].options.findings.BaseWords()...)
		}
	}
	if len(wanted) == 0 {
		return
	}

	for _, side := range sides {
		options := side.nameOptions()
		options.BaseWords = baseWords
		for _, entry := range wanted {
			if !side.options.overlooks(entry.Key) {
				options.Wanted.Set(entry.Key, entry.Value)
			}
		}
		side.options.findings = side.find(side.buckets, options)
	}
}

// foundValues returns the values of each key that is to be taken from the names.
func (in *inference) foundValues() record.Map[[]record.Value] {
	var found record.Map[[]record.Value]
	members := allMembers(in.buckets)
	for _, key := range in.keysToTake() {
		values := lists.Distinct(lists.Map(members, func(from *origin) record.Value {
			return in.options.findings.Settings(in.options.pathOf(from)).Get(key)
		}))
		found.Set(key, slices.DeleteFunc(values, record.Value.Absent))
	}
	return found
}

func setupLevels(found record.Map[[]record.Value]) int {
	isSetup := func(entry record.Entry[[]record.Value]) bool { return names.IsSetupKey(entry.Key) }
	return len(lists.Filter(found, isSetup))
}

// namesWouldDivide reports whether the names would divide the runs if nothing else had.
func (in *inference) namesWouldDivide() bool {
	options := in.nameOptions()
	options.Wanted = nil
	findings := in.find(in.undivided, options)
	return findings != nil && len(findings.Keys) > 0
}

// keysInNames returns the keys that the names give when nothing is ignored, with any wanted ones that they hold.
func (in *inference) keysInNames(wanted []string) []string {
	var options names.Options
	for _, key := range wanted {
		options.Wanted.Set(key, nil)
	}

	findings := in.find(in.undivided, options)
	if findings == nil {
		return nil
	}
	return findings.Keys
}

// setAxis makes a key from the names the axis, if it is numeric and nothing else is swept.
func setAxis(sides []*inference, named []string) {
	if len(named) == 0 {
		return
	}

	buckets := lists.Filter(allBuckets(sides), func(b *bucket) bool { return b.rowCount > 0 })
	keys := settings.Keys(lists.Map(buckets, func(b *bucket) record.Fields { return b.config }))
	swept := lists.Filter(keys, func(key string) bool { return isSwept(buckets, key) })
	if len(swept) != 1 || !slices.Contains(named, swept[0]) {
		return
	}

	for _, b := range buckets {
		if slices.Contains(b.found, swept[0]) {
			b.axis = swept[0]
		}
	}
}

// isSwept reports whether a key has several values, and is either numeric or an axis already.
func isSwept(buckets []*bucket, key string) bool {
	values := valuesIn(buckets, key)
	isText := func(value record.Value) bool {
		_, isNumber := value.Float()
		return !isNumber
	}
	isAxis := slices.ContainsFunc(buckets, func(b *bucket) bool { return b.axis == key })
	return len(values) > 1 && (isAxis || !slices.ContainsFunc(values, isText))
}
