package stencil

import (
	"bytes"
	"iter"
	"sync"

	"bx/pkg/internal/base/parallel"
)

// pieceSize is about how much text one goroutine cuts at a time.
const pieceSize = 64 << 10

// A piece is what has been cut of some lines, up to the first that is not known.
type piece struct {
	Batch
	// setups holds that of each row.
	setups []*Setup
	// isWhole says that all the lines are known.
	isWhole bool
}

var piecePool = sync.Pool{New: func() any { return &piece{} }}

// A lookahead has the coming lines cut on other cores.
type lookahead struct {
	nextPiece func() (*piece, bool)
	stop      func()
	// current holds the next line, unless row has reached its end.
	current *piece
	row     int
}

// Foresee says that [Memory.RecallLine], which has just given a setup, will now be given the lines of a text
// until it gives none. The caller must go on so far, and leave the text as it is. Only whole lines are recalled.
func (m *Memory) Foresee(text []byte) {
	m.ahead = &lookahead{current: m.cutPiece(nil)}
	m.ahead.nextPiece, m.ahead.stop = iter.Pull(parallel.Map(piecesOf(text), m.cutPiece))
}

// recallForeseen is RecallLine for the next line that was foreseen.
func (m *Memory) recallForeseen() *Setup {
	a := m.ahead
	if !a.advance() {
		a.stop()
		m.ahead = nil
		m.Distrust()
		return nil
	}

	setup := a.current.setups[a.row]
	m.fill(setup, &a.current.Batch, a.row)
	a.row++
	return setup
}

// advance moves on to the next piece if it must. It reports whether the next line is known.
func (a *lookahead) advance() bool {
	for a.row == len(a.current.setups) {
		if !a.current.isWhole {
			return false
		}
		next, ok := a.nextPiece()
		if !ok {
			return false
		}

		piecePool.Put(a.current)
		a.current = next
		a.row = 0
	}
	return true
}

// piecesOf yields the whole lines of a text, some at a time.
func piecesOf(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		rest := text[:bytes.LastIndexByte(text, '\n')+1]
		for len(rest) > 0 {
			end := min(pieceSize, len(rest)-1)
			end += bytes.IndexByte(rest[end:], '\n') + 1
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// cutPiece runs on any core. That is safe because nothing is learnt while lines are foreseen.
func (m *Memory) cutPiece(lines []byte) *piece {
	p := piecePool.Get().(*piece)
	p.Reset(m.stencil)
	p.setups = p.setups[:0]
	p.isWhole = false

	for line := range bytes.Lines(lines) {
		if !p.Add(line[:len(line)-len("\n")]) {
			return p
		}
		setup := m.setups[string(p.key(len(p.setups)))]
		if setup == nil {
			return p
		}
		p.setups = append(p.setups, setup)
	}

	p.isWhole = true
	return p
}
