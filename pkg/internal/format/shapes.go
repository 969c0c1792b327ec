package format

import (
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// maxShapes bounds the memory that a file takes whose records all have other keys.
const maxShapes = 1024

// plainShapes remembers the keys of the objects in one file that no tool's format matched. Another
// object with the same keys is a plain record too, which spares trying every format on it.
type plainShapes struct {
	// format reads the plain records. It is nil until there has been one.
	format *scan.Format
	// known holds each list of keys, as keys spells it.
	known map[string]bool
	keys  []byte
}

func (s *plainShapes) add(object jsondoc.Node, format *scan.Format) {
	if !object.IsObject() || len(s.known) == maxShapes {
		return
	}
	if s.format == nil {
		s.format = format
		s.known = map[string]bool{}
	}

	s.spell(object)
	s.known[string(s.keys)] = true
}

func (s *plainShapes) has(object jsondoc.Node) bool {
	if s.format == nil || !object.IsObject() {
		return false
	}

	s.spell(object)
	return s.known[string(s.keys)]
}

// hasFlat is has for the members of a flat object.
func (s *plainShapes) hasFlat(members []jsondoc.Scalar) bool {
	s.keys = s.keys[:0]
	for i := range members {
		s.addKey(members[i].Key)
	}
	return s.known[string(s.keys)]
}

func (s *plainShapes) spell(object jsondoc.Node) {
	s.keys = s.keys[:0]
	for key := range object.Members() {
		s.addKey(key)
	}
}

func (s *plainShapes) addKey(key string) {
	s.keys = append(s.keys, key...)
	s.keys = append(s.keys, 0)
}
