package jsondoc

import "golang.org/x/sys/cpu"

// A blockState is a skipper in whole words, as the assembly wants it.
type blockState struct {
	depth    int64
	maxDepth int64
	// escaped is 0 or 1.
	escaped int64
	// inString is 0 or -1, which is a mask of all bits.
	inString int64
}

// skipBlocks consumes whole blocks, up to the bracket that ends the container. It stops
// before a block in which the container may become too deep. The method is that of
// Langdale and Lemire, "Parsing Gigabytes of JSON per Second" (2019).
//
//go:noescape
func skipBlocks(text []byte, s *blockState) (consumed int)

var canSkipBlocks = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT

// skipAhead quickly consumes some text, and none after the end of the container.
func (s *skipper) skipAhead(text []byte) (consumed int) {
	if !canSkipBlocks || len(text) < blockSize {
		return s.skipStringText(text)
	}

	state := blockState{depth: int64(s.depth), maxDepth: int64(s.maxDepth)}
	if s.escaped {
		state.escaped = 1
	}
	if s.inString {
		state.inString = -1
	}

	consumed = skipBlocks(text, &state)

	s.depth = int(state.depth)
	s.escaped = state.escaped != 0
	s.inString = state.inString != 0
	return consumed
}
