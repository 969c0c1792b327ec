package history

import (
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A pool holds one copy of each thing that entries have in common.
type pool struct {
	fields  map[string]*fields
	metrics map[string]*metricList
	values  map[record.Value]record.Value
	texts   map[string]string
	// lastTime and lastMicros spare the runs of one job the parsing of its time.
	lastTime   string
	lastMicros int64
	// spelling is a buffer for the keys of the first two maps.
	spelling []byte
}

func newPool() *pool {
	return &pool{
		fields:  map[string]*fields{},
		metrics: map[string]*metricList{},
		values:  map[record.Value]record.Value{},
		texts:   map[string]string{},
	}
}

// share returns the one copy of some settings. It keeps nothing of the memory that they were read from.
func (p *pool) share(list record.Fields) *fields {
	p.spelling = settings.AppendSpelling(p.spelling[:0], list)
	shared := p.fields[string(p.spelling)]
	if shared != nil {
		return shared
	}

	var kept settings.IndexedMap[record.Value]
	for _, field := range list {
		if !field.Value.Absent() {
			kept.Set(p.shareText(field.Key), p.shareValue(field.Value))
		}
	}

	const manyFields = 64
	shared = &fields{Fields: kept.Entries()}
	if len(list) > manyFields {
		shared.index = new(kept)
	}
	p.fields[string(p.spelling)] = shared
	return shared
}

func (p *pool) shareValue(value record.Value) record.Value {
	shared, known := p.values[value]
	if !known {
		shared = value.Clone()
		p.values[shared] = shared
	}
	return shared
}

func (p *pool) shareText(text string) string {
	shared, known := p.texts[text]
	if !known {
		shared = strings.Clone(text)
		p.texts[shared] = shared
	}
	return shared
}

// microsOf returns a time in microseconds since 1970, or 0 if it is none.
func (p *pool) microsOf(stamp string) int64 {
	if stamp == p.lastTime {
		return p.lastMicros
	}

	p.lastTime = strings.Clone(stamp)
	p.lastMicros = 0
	if moment, ok := parse.Time(stamp); ok {
		p.lastMicros = moment.UnixMicro()
	}
	return p.lastMicros
}

func (p *pool) shareMetrics(run *record.Run) *metricList {
	p.spelling = appendMetricSpelling(p.spelling[:0], run)
	shared := p.metrics[string(p.spelling)]
	if shared != nil {
		return shared
	}

	shared = &metricList{}
	units, directions := settings.Indexed(run.Units), settings.Indexed(run.Better)
	ungraded := settings.NewKeySet(run.Ungraded)
	for _, measured := range run.Metrics {
		shared.list = append(shared.list, metric{
			name:     p.shareText(measured.Key),
			unit:     p.shareText(units.Get(measured.Key)),
			better:   p.shareText(directions.Get(measured.Key)),
			ungraded: ungraded.Has(measured.Key),
			inferred: run.Inferred,
		})
	}
	p.metrics[string(p.spelling)] = shared
	return shared
}

// appendMetricSpelling appends all that a run says of its metrics but their values.
// It looks nothing up, which would be slow in a run with a thousand metrics.
func appendMetricSpelling(dst []byte, run *record.Run) []byte {
	const endOfText, endOfList = 0, 1

	for _, measured := range run.Metrics {
		dst = append(append(dst, measured.Key...), endOfText)
	}
	for _, list := range [...]record.Map[string]{run.Units, run.Better} {
		dst = append(dst, endOfList)
		for _, entry := range list {
			dst = append(append(dst, entry.Key...), endOfText)
			dst = append(append(dst, entry.Value...), endOfText)
		}
	}

	dst = append(dst, endOfList)
	for _, name := range run.Ungraded {
		dst = append(append(dst, name...), endOfText)
	}
	return strconv.AppendBool(dst, run.Inferred)
}
