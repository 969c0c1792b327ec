package source

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

const (
	// stride is the size of the pieces that a search cuts the text into.
	stride = 4
	// hashBits is the size of a piece's hash.
	hashBits = 14
)

// Needles is a set of texts to look for at once. A search hashes each piece of
// four bytes, and compares further only where some needle has a piece with that
// hash. On a log with few lines of interest, this is far faster than a regexp.
type Needles struct {
	// bucketOf holds an index into buckets for each hash, or 0 if no needle has that hash.
	bucketOf [1 << hashBits]uint8
	buckets  [][]needlePiece
}

// A needlePiece is the four bytes at an offset in a needle.
type needlePiece struct {
	needle []byte
	offset int
}

// hashPiece is Knuth's multiplicative hash of four bytes.
func hashPiece(piece []byte) uint32 {
	const multiplier = 2654435761
	return (binary.LittleEndian.Uint32(piece) * multiplier) >> (32 - hashBits)
}

// These are the limits of a set. A needle must hold a whole piece wherever it stands, and a bucket's number is a byte.
const (
	minNeedleLength = 2*stride - 1
	maxNeedles      = 63
)

// CanBeNeedles reports whether the texts are few enough, and each long enough, for [NewNeedles].
func CanBeNeedles(texts []string) bool {
	isTooShort := func(text string) bool { return len(text) < minNeedleLength }
	return len(texts) <= maxNeedles && !slices.ContainsFunc(texts, isTooShort)
}

// NewNeedles prepares a set of texts that [CanBeNeedles] accepts, each of which lies
// within one line. The search is fastest when their first bytes are rare.
func NewNeedles(needles ...string) *Needles {
	// Bucket 0 stays empty.
	n := &Needles{buckets: make([][]needlePiece, 1)}
	for _, needle := range needles {
		for offset := range stride {
			n.add(needlePiece{needle: []byte(needle), offset: offset})
		}
	}
	return n
}

func (n *Needles) add(piece needlePiece) {
	hash := hashPiece(piece.needle[piece.offset:])
	if n.bucketOf[hash] == 0 {
		n.bucketOf[hash] = uint8(len(n.buckets))
		n.buckets = append(n.buckets, nil)
	}

	bucket := n.bucketOf[hash]
	n.buckets[bucket] = append(n.buckets[bucket], piece)
}

// find returns a position within the first line that holds a needle, or -1.
func (n *Needles) find(text []byte) int {
	for i := 0; i+stride <= len(text); i += stride {
		bucket := n.bucketOf[hashPiece(text[i:i+stride])]
		if bucket == 0 {
			continue
		}

		for _, piece := range n.buckets[bucket] {
			start := i - piece.offset
			if start >= 0 && bytes.HasPrefix(text[start:], piece.needle) {
				return i
			}
		}
	}
	return -1
}

// In reports whether the text holds a needle.
func (n *Needles) In(text []byte) bool { return n.find(text) >= 0 }

// Lines yields the number and text of each line of a block that holds a needle.
// The block's first line has the given number.
func (n *Needles) Lines(block []byte, number int) iter.Seq2[int, []byte] {
	newline := []byte("\n")
	return func(yield func(int, []byte) bool) {
		for {
			hit := n.find(block)
			if hit < 0 {
				return
			}

			start := bytes.LastIndexByte(block[:hit], '\n') + 1
			number += bytes.Count(block[:start], newline)
			line, rest, _ := bytes.Cut(block[start:], newline)
			if !yield(number, trimLineEnd(line)) {
				return
			}

			block = rest
			number++
		}
	}
}
