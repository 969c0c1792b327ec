package record

import (
	"bytes"
	"strings"

	"bx/pkg/internal/base/jsonscalar"
)

// The values of a group or stat can be nearly all of a stream. They stand last
// in their records, where they are written and read in one pass, in place of
// the JSON library's three.

const valuesKey = `,"values":`

// withoutValues returns a copy of rec whose values are empty, and a function
// that appends them. That is nil for the other kinds.
func withoutValues(rec Record) (Record, func(dst []byte) []byte) {
	switch rec := rec.(type) {
	case *Stat:
		rest := *rec
		rest.Values = nil
		return &rest, rec.Values.append
	case *Group:
		rest := *rec
		rest.Values = nil
		return &rest, func(dst []byte) []byte {
			dst = append(dst, '{')
			for i, metric := range rec.Values {
				if i > 0 {
					dst = append(dst, ',')
				}
				dst = metric.Value.append(append(jsonscalar.AppendString(dst, metric.Key), ':'))
			}
			return append(dst, '}')
		}
	}
	return rec, nil
}

// minShortcut is the size of a record from which its values are worth reading apart.
const minShortcut = 256

// cutValues reads the values at the end of data into rec, and returns the JSON
// of the other fields. If data is not laid out as Append does it, it returns data.
func cutValues(data []byte, rec Record) []byte {
	stat, isStat := rec.(*Stat)
	group, isGroup := rec.(*Group)
	if !isStat && !isGroup || len(data) < minShortcut {
		return data
	}
	head, tail, found := bytes.Cut(data, []byte(valuesKey))
	if !found || !bytes.HasSuffix(tail, []byte("]}")) && !bytes.HasSuffix(tail, []byte("]}}")) {
		return data
	}
	text, ok := string(tail[:len(tail)-1]), false
	if isStat {
		stat.Values, ok = jsonscalar.Numbers(text)
	} else {
		group.Values, ok = parseValuesByMetric(text)
	}
	if !ok {
		return data
	}
	return append(head[:len(head):len(head)], '}')
}

func parseValuesByMetric(text string) (values Map[Series], ok bool) {
	for opener := `{"`; text != "}"; opener = `,"` {
		rest, opens := strings.CutPrefix(text, opener)
		key, rest, _ := strings.Cut(rest, `":`)
		end := strings.IndexByte(rest, ']') + 1
		numbers, ok := jsonscalar.Numbers(rest[:end])
		if !opens || !ok || strings.ContainsFunc(key, func(r rune) bool { return r == '"' || r == '\\' || r < ' ' }) {
			return nil, false
		}
		values.Set(strings.Clone(key), numbers)
		text = rest[end:]
	}
	return values, true
}
