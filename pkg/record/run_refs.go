package record

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/jsoncodec"
	"bx/pkg/internal/base/jsonscalar"
)

// The lists of runs are most of a stream of groups or stats. The rows of one file differ in
// nothing but their names, so a run that is like the one before it takes a shortcut: all
// that follows its name is compared or copied as text.
var (
	runRefCodec     = jsoncodec.Struct((*RunRef).fields)
	runRefListCodec = &jsoncodec.Codec[[]RunRef]{
		Read:    readRunRefs,
		Write:   writeRunRefs,
		IsEmpty: func(refs *[]RunRef) bool { return len(*refs) == 0 },
	}
)

// runRefStart is the JSON of a run up to its name.
const runRefStart = `{"run":"`

// cutRunName parts the JSON that starts with a run into a name without escapes, and all from its closing quote on.
func cutRunName(json string) (name, rest string, ok bool) {
	rest, ok = strings.CutPrefix(json, runRefStart)
	length := jsonscalar.PlainLength(rest)
	return rest[:length], rest[length:], ok && length > 0 && strings.HasPrefix(rest[length:], `"`)
}

func readRunRefs(r *jsoncodec.Reader, into *[]RunRef) {
	if r.Null() {
		*into = nil
		return
	}

	refs := []RunRef{}
	// ending is the last run's JSON from the end of its name, or "" if the next may not take the shortcut.
	ending := ""
	// names holds the names side by side, which spares allocating each.
	var names strings.Builder

	for index := range r.Elements() {
		name, rest, isNamed := cutRunName(r.Rest())
		if isNamed && ending != "" && strings.HasPrefix(rest, ending) {
			length := len(runRefStart) + len(name) + len(ending)
			if names.Len() == 0 {
				expected := countAlike(r.Rest(), length)
				refs = slices.Grow(refs, expected)
				names.Grow(expected * len(name))
			}
			r.Advance(length)

			names.WriteString(name)
			refs = append(refs, refs[index-1])
			refs[index].Run = names.String()[names.Len()-len(name):]
			continue
		}

		refs = append(refs, RunRef{})
		runRefCodec.Read(r, &refs[index])

		ending = ""
		if isNamed && r.Err() == nil {
			ending = rest[:len(rest)-len(r.Rest())]
		}
		// Runs must not share a meta, and a second name would overrule the first.
		if refs[index].Meta != nil || strings.Contains(ending, `"run"`) {
			ending = ""
		}
	}
	*into = refs
}

// countAlike estimates how many runs of one length a list has left.
func countAlike(list string, length int) int {
	return (strings.IndexByte(list, ']') + 1) / (length + len(","))
}

func writeRunRefs(w *jsoncodec.Writer, list *[]RunRef) {
	refs := *list
	ending := ""

	w.Byte('[')
	for i := range refs {
		if i > 0 {
			w.Byte(',')
		}

		if ending != "" && differOnlyInName(&refs[i-1], &refs[i]) {
			w.Raw(`{"run":`)
			w.Text(refs[i].Run)
			w.Raw(ending)
			continue
		}

		ending = ""
		if i+1 == len(refs) || !differOnlyInName(&refs[i], &refs[i+1]) {
			runRefCodec.Write(w, &refs[i])
			continue
		}
		json := w.Capture(func() { runRefCodec.Write(w, &refs[i]) })
		if _, rest, isNamed := cutRunName(json); isNamed {
			ending = strings.TrimPrefix(rest, `"`)
		}
	}
	w.Byte(']')
}

func differOnlyInName(first, second *RunRef) bool {
	renamed := *first
	renamed.Run = second.Run
	return second.Run != "" && renamed == *second
}
