package group

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// An origin is all of a record but its configuration and its metrics.
// It is small, since the rows of a table may each have one.
type origin struct {
	*background
	// Run and Time are the record's own.
	Run  string
	Time string
	// micros is Time in microseconds since 1970, or 0 if the time is unknown.
	micros int64
	// seq is the record's position in its file, from 1, or 0 if that is unknown.
	seq int
	// identity is equal for copies of one record. It is 0 if the record names no run.
	identity uint64
	// occurrence tells apart the runs that have one name, and yet are several.
	occurrence int
}

// A background is the part of an origin that the records of one file may share.
type background struct {
	// Source, Requests and Errors are the record's own.
	Source   string
	Requests int
	Errors   int
	// inOrder says that the file lists its runs in the order in which they ran.
	inOrder bool
	// unproven says that an equal identity proves no copy, because the run's name rests on nothing but its values.
	unproven bool
	// dir is the folder that holds the file.
	dir string
	// folder is set if the reader says that the run is a folder of files.
	folder string
	// hidden holds the settings and circumstances that the configuration leaves out.
	hidden record.Fields
	// hiddenAt is set if those are very many, and has the index of each key. Backgrounds with the same keys share it.
	hiddenAt map[string]int
	// saved is the group that the run was read from, if it was.
	saved *savedGroup
	// repeats holds the measurements within one process of which the metrics are the means.
	repeats record.Map[record.Series]
	flags   []record.Flag
}

// hiddenValue returns the value of a hidden key, which is absent if there is none.
func (b *background) hiddenValue(key string) record.Value {
	if b.hiddenAt == nil {
		return b.hidden.Get(key)
	}

	index, found := b.hiddenAt[key]
	if !found {
		return record.Value{}
	}
	return b.hidden[index].Value
}

// indexHidden sets hiddenAt where a search for each key would be slow. It takes the earlier one's if that fits.
func (b *background) indexHidden(earlier *background) {
	const manyKeys = 64
	haveOneKey := func(x, y record.Entry[record.Value]) bool { return x.Key == y.Key }

	switch {
	case len(b.hidden) <= manyKeys:
	case slices.EqualFunc(b.hidden, earlier.hidden, haveOneKey):
		b.hiddenAt = earlier.hiddenAt
	default:
		b.hiddenAt = lists.Positions(lists.Map(b.hidden, func(field record.Entry[record.Value]) string { return field.Key }))
	}
}

// equals reports whether two backgrounds that are just being made can be one.
func (b *background) equals(other *background) bool {
	samePlace := b.Source == other.Source && b.dir == other.dir && b.folder == other.folder
	sameCounts := b.Requests == other.Requests && b.Errors == other.Errors
	sameOrder := b.inOrder == other.inOrder && b.unproven == other.unproven
	hasLists := len(b.repeats)+len(b.flags)+len(other.repeats)+len(other.flags) > 0
	return samePlace && sameCounts && sameOrder && !hasLists && slices.Equal(b.hidden, other.hidden)
}

// bareOrigin is shared by all plain objects that have only settings and metrics.
var bareOrigin = &origin{background: &background{}}

// clone returns a copy that shares nothing that can be set.
func (o *origin) clone() *origin {
	clone := *o
	clone.background = new(*o.background)
	return &clone
}

func (o *origin) ref() record.RunRef {
	return record.RunRef{Run: o.Run, Source: o.Source, Time: o.Time, Requests: o.Requests, Errors: o.Errors}
}

// isAnonymous reports whether the record names neither its run nor its file.
func (o *origin) isAnonymous() bool {
	return o.Run == "" && o.Source == ""
}

// runName is equal for the records of one run, unless it is "".
func (o *origin) runName() string {
	if o.occurrence == 0 || o.Run == "" {
		return o.Run
	}
	return o.Run + "\x00" + strconv.Itoa(o.occurrence)
}

// follows reports whether o is known to have run after the other.
func (o *origin) follows(other *origin) bool {
	laterInTime := other.micros != 0 && o.micros > other.micros
	laterInFile := o.inOrder && o.Source == other.Source && o.seq > other.seq
	return laterInTime || laterInFile
}

// compareOrigins puts records in time order where that is known, and else in the order of their files.
func compareOrigins(a, b *origin) int {
	if a.micros != b.micros {
		// The subtraction turns an unknown time, 0, into the largest number, so that it sorts last.
		return cmp.Compare(uint64(a.micros-1), uint64(b.micros-1))
	}
	if a.Source != b.Source {
		if order := natural.Compare(a.Source, b.Source); order != 0 {
			return order
		}
	}
	if a.seq != b.seq {
		return cmp.Compare(a.seq, b.seq)
	}
	return strings.Compare(a.Run, b.Run)
}

// An originMaker gives each record its origin. Plain objects may come by the
// million, so those that have nothing of their own to tell share one.
type originMaker struct {
	options *rules
	// shared holds the origins that anonymous records share, by their hidden fields.
	shared map[string]*origin
	// last is the background of the last origin, which the next may share.
	last *background
	seed maphash.Seed
	// buffer and hidden are memory that is reused.
	buffer []byte
	hidden record.Fields
}

func newOriginMaker(options *rules) *originMaker {
	return &originMaker{
		options: options,
		shared:  map[string]*origin{},
		last:    bareOrigin.background,
		seed:    maphash.MakeSeed(),
	}
}

// originOf returns the origin of a run that is grouped by the given config.
// One that is the run's own goes into the store, if there is one.
func (m *originMaker) originOf(run *record.Run, config record.Fields, store *originStore) *origin {
	hidesNothing := len(run.Meta) == 0 && len(m.options.By) == 0
	hasOwnDetails := run.Time != "" || len(run.Repeats) > 0 || len(run.Flags) > 0 || run.Requests != 0
	if run.Inferred && run.Source == "" && hidesNothing && !hasOwnDetails {
		return bareOrigin
	}

	anonymous := run.Run == "" && run.Source == ""
	hidden := m.hiddenFields(run, config, anonymous)
	if anonymous && !hasOwnDetails {
		return m.sharedOrigin(hidden)
	}
	return store.keep(m.ownOrigin(run, m.backgroundOf(run, hidden)))
}

// ownOrigin returns the origin of a run that has a name or a time, and so can share only its background.
func (m *originMaker) ownOrigin(run *record.Run, shared *background) origin {
	from := origin{
		background: shared,
		Run:        run.Run,
		Time:       run.Time,
		seq:        run.Seq,
		identity:   m.identityOf(run),
	}
	if t, ok := parse.Time(run.Time); ok {
		from.micros = t.UnixMicro()
	}
	return from
}

func (m *originMaker) backgroundOf(run *record.Run, hidden record.Fields) *background {
	own := background{
		Source:   run.Source,
		Requests: run.Requests,
		Errors:   run.Errors,
		inOrder:  run.InOrder,
		unproven: isPipe(run.Source) && (run.Inferred || run.Time == ""),
		dir:      run.Meta.Get(dirKey).String(),
		folder:   run.Folder,
		hidden:   hidden,
		repeats:  run.Repeats,
		flags:    run.Flags,
	}
	if !own.equals(m.last) {
		own.indexHidden(m.last)
		m.last = new(own)
		m.last.hidden = slices.Clone(hidden)
	}
	return m.last
}

// hiddenFields returns what a run says about itself beyond the config that it is grouped by.
// The result is valid until the next call.
func (m *originMaker) hiddenFields(run *record.Run, config record.Fields, anonymous bool) record.Fields {
	hidden := m.hidden[:0]
	hide := func(key string, value record.Value) {
		_, inConfig := config.Lookup(key)
		if !inConfig && !m.options.ignores(key) {
			hidden = append(hidden, record.Entry[record.Value]{Key: key, Value: value})
		}
	}

	if len(m.options.By) > 0 {
		for _, field := range run.Config {
			hide(field.Key, field.Value)
		}
	}
	for _, field := range run.Meta {
		// The folder has a field of its own. A counter or a timestamp would only
		// keep anonymous records from sharing an origin, and rows from sharing a background.
		if field.Key == dirKey || ((anonymous || run.Inferred) && isPerRun(field.Key)) {
			continue
		}
		hide(field.Key, metaValue(run, field.Key, field.Value))
	}
	if run.Format != "" && !run.Inferred {
		hide(formatKey, record.Text(run.Format))
	}

	m.hidden = hidden
	return hidden
}

// sharedOrigin returns the one origin of all anonymous records with these hidden fields.
func (m *originMaker) sharedOrigin(hidden record.Fields) *origin {
	if len(hidden) == 0 {
		return bareOrigin
	}

	m.buffer = settings.AppendKey(m.buffer[:0], hidden)
	shared := m.shared[string(m.buffer)]
	if shared == nil {
		shared = &origin{background: &background{hidden: settings.Clone(hidden)}}
		shared.indexHidden(m.last)
		m.last = shared.background
		m.shared[string(m.buffer)] = shared
	}
	return shared
}

// identityOf returns a hash that is equal for copies of one record, or 0 if the record names no run.
func (m *originMaker) identityOf(run *record.Run) uint64 {
	if run.Run == "" {
		return 0
	}

	m.buffer = append(m.buffer[:0], run.Run...)
	m.buffer = append(m.buffer, 0)
	m.buffer = binary.LittleEndian.AppendUint64(m.buffer, uint64(run.Seq))
	// Copies are looked for within a bucket, whose runs have one config unless the options choose the keys.
	if m.options.choosesKeys() {
		m.buffer = settings.AppendKey(m.buffer, run.Config)
	}
	// Only the first metric counts, so that a scan of the same file for more metrics is a copy too.
	if len(run.Metrics) > 0 {
		m.buffer = binary.LittleEndian.AppendUint64(m.buffer, math.Float64bits(run.Metrics[0].Value))
	}

	// Setting the lowest bit keeps the hash from being 0.
	return maphash.Bytes(m.seed, m.buffer) | 1
}
