package group

import "strings"

// An originStore keeps the origins of one bucket side by side in memory. The rows of a table
// arrive with their configurations mixed, and every later step goes through one bucket at a
// time. With a million origins scattered in the order of arrival, those steps mostly wait for memory.
type originStore struct {
	// free is the unused part of the newest block.
	free []origin
	// texts holds the names and times of that block's origins.
	texts strings.Builder
	count int
}

// maxBlock is the most rows in one block. The first blocks are smaller, as most buckets have few.
const maxBlock = 64

// keep returns a lasting copy of an origin. A nil store gives one too.
func (s *originStore) keep(from origin) *origin {
	if s == nil {
		return new(from)
	}

	if len(s.free) == 0 {
		size := min(s.count+1, maxBlock)
		s.free = make([]origin, size)
		s.texts = strings.Builder{}
		s.texts.Grow(size * (len(from.Run) + len(from.Time)))
	}
	s.count++

	kept := &s.free[0]
	s.free = s.free[1:]
	*kept = from
	kept.Run = s.keepText(from.Run)
	kept.Time = s.keepText(from.Time)
	return kept
}

func (s *originStore) keepText(text string) string {
	if text == "" {
		return ""
	}

	start := s.texts.Len()
	s.texts.WriteString(text)
	return s.texts.String()[start:]
}
