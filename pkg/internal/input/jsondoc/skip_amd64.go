package jsondoc

import "golang.org/x/sys/cpu"

// A blockState is a skipper in whole words: escaped is 0 or 1, and inString 0 or -1.
type blockState struct{ depth, limit, escaped, inString int64 }

// skipBlocks consumes blocks of 64 bytes, and stops before the one in which the
// container may end. The method is that of Langdale and Lemire, "Parsing
// Gigabytes of JSON per Second" (2019).
//
//go:noescape
func skipBlocks(text []byte, s *blockState) (consumed int)

var canSkipBlocks = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT

// fast consumes as much as it can without deciding anything.
func (s *skipper) fast(text []byte) (consumed int) {
	if !canSkipBlocks || len(text) < 64 {
		return s.stringText(text)
	}
	state := blockState{depth: int64(s.depth), limit: int64(s.limit)}
	if s.escaped {
		state.escaped = 1
	}
	if s.inString {
		state.inString = -1
	}
	consumed = skipBlocks(text, &state)
	s.depth, s.escaped, s.inString = int(state.depth), state.escaped != 0, state.inString != 0
	return consumed
}
