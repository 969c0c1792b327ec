package group

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// An origin is all of a record but its configuration and its metrics.
type origin struct {
	record.RunRef
	// at is Time in microseconds since 1970, 0 if it is unknown.
	at      int64
	seq     int
	inOrder bool
	dir     string
	// hidden holds the settings and circumstances that the configuration leaves out.
	hidden record.Fields
	// identity is equal for copies of one record; it is 0 without a run's name.
	identity uint64
	repeats  record.Map[record.Series]
	flags    []record.Flag
}

var (
	// bare is the origin of a plain object that has only settings and metrics.
	bare = &origin{}
	seed = maphash.MakeSeed()
)

func (o *origin) isAnonymous() bool { return o.Run == "" && o.Source == "" }

func (g *Grouper) originOf(run *record.Run, fields record.Fields) *origin {
	if run.Inferred && run.Source == "" && run.Time == "" && len(run.Meta)+len(g.options.By) == 0 {
		return bare
	}
	var hidden record.Fields
	hide := func(key string, value record.Value) {
		if _, shown := fields.Lookup(key); !shown && !slices.Contains(g.options.Ignore, key) {
			hidden = append(hidden, record.Entry[record.Value]{Key: key, Value: value})
		}
	}
	anonymous := run.Run == "" && run.Source == ""
	if len(g.options.By) > 0 {
		for _, field := range run.Config {
			hide(field.Key, field.Value)
		}
	}
	for _, field := range run.Meta {
		if field.Key != "dir" && (!anonymous || !g.isPerRun(field.Key)) {
			hide(field.Key, field.Value)
		}
	}
	if run.Format != "" && !run.Inferred {
		hide("format", record.Text(run.Format))
	}
	if anonymous && run.Time == "" && len(run.Repeats)+len(run.Flags)+run.Requests == 0 {
		return g.shared(hidden)
	}
	o := &origin{
		RunRef: record.RunRef{Run: run.Run, Source: run.Source, Time: run.Time, Requests: run.Requests, Errors: run.Errors},
		seq:    run.Seq, inOrder: run.InOrder, dir: run.Meta.Get("dir").String(), hidden: hidden, repeats: run.Repeats, flags: run.Flags,
	}
	if t, ok := parse.Time(run.Time); ok {
		o.at = t.UnixMicro()
	}
	if run.Run != "" {
		g.scratch = settings.AppendKey(strconv.AppendInt(append(g.scratch[:0], run.Run...), int64(run.Seq), 10), run.Config)
		// The first metric suffices, and lets a scan with more metrics be a copy too.
		if len(run.Metrics) > 0 {
			g.scratch = binary.LittleEndian.AppendUint64(g.scratch, math.Float64bits(run.Metrics[0].Value))
		}
		o.identity = maphash.Bytes(seed, g.scratch) | 1
	}
	return o
}

func (g *Grouper) isPerRun(key string) bool {
	perRun, ok := g.perRun[key]
	if !ok {
		perRun = plain.IsPerRun(key)
		g.perRun[strings.Clone(key)] = perRun
	}
	return perRun
}

func (g *Grouper) shared(hidden record.Fields) *origin {
	if len(hidden) == 0 {
		return bare
	}
	g.scratch = settings.AppendKey(g.scratch[:0], hidden)
	o := g.anonymous[string(g.scratch)]
	if o == nil {
		o = &origin{hidden: cloned(hidden)}
		g.anonymous[string(g.scratch)] = o
	}
	return o
}

// compareOrigins puts runs in time order where it is known, and else in the order of their files.
func compareOrigins(a, b *origin) int {
	if a.at != b.at {
		return cmp.Compare(uint64(a.at-1), uint64(b.at-1)) // unknown times last
	}
	return cmp.Or(natural.Compare(a.Source, b.Source), cmp.Compare(a.seq, b.seq), strings.Compare(a.Run, b.Run))
}

// folderLevel reads the keys "dir.1", "dir.2" and so on, for the folders above a file's own.
func folderLevel(key string) (int, bool) {
	digits, ok := strings.CutPrefix(key, "dir.")
	if !ok {
		return 0, false
	}
	levels, err := strconv.Atoi(digits)
	return levels, err == nil && levels > 0 && levels < 1000
}

// ancestor returns the folder that lies some levels above dir, "." if none does.
func ancestor(dir string, levels int) string {
	for range levels {
		end := strings.LastIndexAny(dir, "/!")
		if end <= 0 {
			return "."
		}
		dir = dir[:end]
	}
	return dir
}
