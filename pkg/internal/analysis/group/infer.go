package group

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// An inference is the search for the settings that the configurations of one input lack.
// A wrong merge gives a false CV, and a wrong split only a plain table of values. So
// runs are divided wherever there is evidence, and a flag always says so.
type inference struct {
	options *rules
	keys    *keyChooser
	// undivided are the buckets as the runs' own configs give them, and buckets as they are by now.
	undivided []*bucket
	buckets   []*bucket
	// chosenInMeta lists the keys that takeChosen has taken.
	chosenInMeta []string
	// flag tells what was inferred. Its type is "" if nothing was.
	flag record.Flag
}

// newInference drops the copies, which could otherwise fall into two parts, and count twice.
func (g *Grouper) newInference() *inference {
	g.options.copyFlags = map[*origin][]record.Flag{}

	buckets := lists.Map(slices.Sorted(maps.Keys(g.buckets)), func(key string) *bucket { return g.buckets[key] })
	parallel.Each(buckets, func(b **bucket) { *b = (*b).orderedCopy() })
	for _, b := range buckets {
		if b.mayHaveCopies {
			b.dropCopies(g.options.copyFlags)
		}
	}

	g.options.runFolders = findRunFolders(buckets)
	buckets = g.attachFailed(buckets)

	in := &inference{options: g.options, keys: g.keys, buckets: buckets}
	in.takeChosen()
	return in
}

// Align infers the settings of two inputs that are to be compared. A key that divides
// the runs of either is given to both, so that a side which lacks some of the setups still
// pairs up. What only tells the sides apart is no key. Call it before [Grouper.Groups].
func Align(old, new *Grouper) {
	sides := []*Grouper{old, new}
	start := func() {
		for _, g := range sides {
			g.inference = g.newInference()
		}
		infer(old.inference, new.inference)
	}

	old.regroupIfNeeded()
	new.regroupIfNeeded()
	if old.tooSparse != nil || new.tooSparse != nil {
		return
	}
	start()

	// Saved records that were left as they are have had no part in that.
	anyLeft := len(old.saved)+len(new.saved) > 0
	if anyLeft && !slices.Equal(old.foundKeys(), new.foundKeys()) {
		old.regroup()
		new.regroup()
		start()
	}
}

// foundKeys returns each key that was inferred, now or earlier, with each of its values.
func (g *Grouper) foundKeys() []string {
	found := map[string]bool{}
	add := func(keys []string, config record.Fields) {
		for _, key := range keys {
			found[key+"="+config.Get(key).String()] = true
		}
	}

	for _, b := range g.inference.buckets {
		add(b.found, b.config)
	}
	for _, rec := range g.saved {
		head := headOf(rec)
		add(head.found, head.config)
	}
	return slices.Sorted(maps.Keys(found))
}

// infer divides the buckets of one input, or of the two sides of a comparison.
func infer(sides ...*inference) {
	declared := dividingDeclared(sides)
	written, named := takeSettings(sides, declared)
	written = append(written, takeLengths(sides)...)
	setAxis(sides, named)
	for _, side := range sides {
		side.takeDoubtfulParts()
	}

	// A key that the user asked for is no surprise.
	chosen := sides[0].options.chosenKeys()
	named = slices.DeleteFunc(named, func(key string) bool { return slices.Contains(chosen, key) })
	if len(written)+len(named) == 0 {
		return
	}

	// The fix also ignores the keys that would take the place of these.
	undo := lists.Map(declared, func(key declaredKey) string { return key.name })
	undo = lists.Distinct(slices.Concat(undo, dividingLengths(sides), written))
	if len(named) > 0 || slices.ContainsFunc(sides, (*inference).namesWouldDivide) {
		undo = append(undo, dirKey, fileKey)
	}

	flag := inferredFlag(allBuckets(sides), written, named, undo)
	for _, side := range sides {
		side.flag = flag
	}
}

// takeSettings divides the buckets by declared keys and by names, and returns the keys of each kind.
func takeSettings(sides []*inference, declared []declaredKey) (written, named []string) {
	// What the producer wrote is surer than a name, so the names need only tell apart what it leaves together.
	// But a key that the user asks of the names must be found there, whatever else would do.
	isList := func(key declaredKey) bool { return key.listsSettings(allBuckets(sides)) }
	if !slices.ContainsFunc(sides, (*inference).wantsNames) {
		takeDeclared(sides, slices.DeleteFunc(slices.Clone(declared), isList))
	}
	findNames(sides)

	// A name that is needed anyway may sum up many settings, which then only restate it.
	for _, side := range sides {
		side.buckets = side.undivided
	}
	named = takeNames(sides)
	if len(named) > 0 && len(declared) > 0 {
		declared = dividingDeclared(sides)
	}
	return takeDeclared(sides, declared), named
}

func allBuckets(sides []*inference) []*bucket {
	return slices.Concat(lists.Map(sides, func(side *inference) []*bucket { return side.buckets })...)
}

// openSides returns the inputs whose keys the user has not fixed.
func openSides(sides []*inference) []*inference {
	return lists.Filter(sides, func(side *inference) bool { return !side.options.keysAreFixed() })
}

// valuesIn returns the different values that a key has in the configurations.
func valuesIn(buckets []*bucket, key string) []record.Value {
	values := lists.Distinct(lists.Map(buckets, func(b *bucket) record.Value { return b.config.Get(key) }))
	return settings.Distinct(slices.DeleteFunc(values, record.Value.Absent))
}

// maxKeysToUndo is the most keys that are listed for --ignore. A longer list would not be read.
const maxKeysToUndo = 4

// inferredFlag says in one line which keys were taken from where, and how to undo that.
func inferredFlag(buckets []*bucket, written, named, undo []string) record.Flag {
	describe := func(keys []string) string {
		details := lists.Map(keys, func(key string) string { return describeValues(key, valuesIn(buckets, key)) })
		return phrase.List(details, maxHintedKeys)
	}

	var sources []string
	if len(written) > 0 {
		sources = append(sources, describe(written)+" from what the results record")
	}
	if len(named) > 0 {
		sources = append(sources, describe(named)+" from the names of files and folders")
	}

	fix := ignoreCommand(undo)
	if len(undo) > maxKeysToUndo {
		fix = "bx-group --no-infer"
	}
	return record.Flag{
		Type:    record.FlagInferred,
		Message: fmt.Sprintf("the runs were split by %s; undo that with `%s`", strings.Join(sources, ", and by "), fix),
		Fix:     fix,
	}
}

// flagsFor returns the flag that tells of the inference, if the bucket has gained by it.
func (in *inference) flagsFor(b *bucket) []record.Flag {
	isInferred := func(key string) bool { return !slices.Contains(in.chosenInMeta, key) }
	if in.flag.Type == "" || !slices.ContainsFunc(b.found, isInferred) {
		return nil
	}
	return []record.Flag{in.flag}
}

// checkNamed returns an error if the options name a key that is neither in a record nor in a name.
func (g *Grouper) checkNamed() error {
	for _, b := range g.inference.buckets {
		for _, key := range b.found {
			g.keys.learn(key)
		}
	}
	for _, rec := range g.saved {
		for _, field := range headOf(rec).config {
			g.keys.learn(field.Key)
		}
	}

	// An ignored key has been taken by no one, so the names are read again for it.
	ignored := g.keys.unknown(g.options.Ignore)
	if len(ignored)+len(g.options.earlier.Ignore) > 0 || g.keys.checkNamed() != nil {
		for _, key := range g.inference.keysInNames(slices.Concat(ignored, g.options.earlier.Ignore)) {
			g.keys.learn(key)
			g.options.ignoresNames = g.options.ignoresNames || g.options.overlooks(key)
		}
	}
	return g.keys.checkNamed()
}
