package source

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// The search reads four bytes at every fourth position. A needle of MinLength
// bytes covers one such read wherever it stands.
const (
	stride    = 4
	MinLength = 2*stride - 1
	tableBits = 14
)

// A Needles is texts to look for.
type Needles struct {
	// slots holds, for the hash of four bytes, an index into places; 0 is none.
	slots  [1 << tableBits]uint8
	places [][]needlePart
}

// A needlePart is where in a needle the four bytes may be.
type needlePart struct {
	needle []byte
	offset int
}

func slot(four []byte) uint32 {
	return binary.LittleEndian.Uint32(four) * 2654435761 >> (32 - tableBits)
}

// NewNeedles prepares a set of up to 63 needles, each MinLength bytes or longer and
// within one line. The search is fastest when their first bytes are rare.
func NewNeedles(needles ...string) *Needles {
	s := &Needles{places: make([][]needlePart, 1)}
	for _, needle := range needles {
		for offset := range stride {
			at := &s.slots[slot([]byte(needle[offset:offset+stride]))]
			if *at == 0 {
				*at, s.places = uint8(len(s.places)), append(s.places, nil)
			}
			s.places[*at] = append(s.places[*at], needlePart{[]byte(needle), offset})
		}
	}
	return s
}

// find returns a position within the first line that holds a needle, or -1.
func (s *Needles) find(text []byte) int {
	for i := 0; i+stride <= len(text); i += stride {
		if at := s.slots[slot(text[i:i+stride])]; at != 0 {
			for _, p := range s.places[at] {
				if i >= p.offset && bytes.HasPrefix(text[i-p.offset:], p.needle) {
					return i
				}
			}
		}
	}
	return -1
}

// In reports whether the text holds a needle.
func (s *Needles) In(text []byte) bool { return s.find(text) >= 0 }

// Lines yields the number and text of each line of a block that holds a needle.
// The block's first line has the given number.
func (s *Needles) Lines(block []byte, number int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for hit := s.find(block); hit >= 0; hit = s.find(block) {
			start := bytes.LastIndexByte(block[:hit], '\n') + 1
			number += bytes.Count(block[:start], []byte{'\n'})
			var line []byte
			line, block, _ = bytes.Cut(block[start:], []byte{'\n'})
			if !yield(number, bytes.TrimSuffix(line, []byte{'\r'})) {
				return
			}
			number++
		}
	}
}
