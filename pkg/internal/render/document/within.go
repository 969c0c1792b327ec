package document

import (
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// maxSpanLength is the most characters that a piece of text keeps in a document that must be cut.
const maxSpanLength = 400

// Within returns as much of the document's start as takes at most limit bytes in
// Markdown, and whether that is all of it. Very long texts lose their middle.
func (d Document) Within(limit int) (kept Document, isWhole bool) {
	if len(d.Markdown()) <= limit {
		return d, true
	}

	for _, block := range d {
		block = block.withShortTexts()
		for block.size() > limit && block.parts() > 1 {
			block = block.firstHalf()
		}
		if block.size() > limit {
			break
		}

		kept = append(kept, block)
		limit -= block.size()
	}
	return kept, false
}

// size counts the block's bytes in Markdown, with the empty line that follows it.
func (b Block) size() int {
	return len(Document{b}.Markdown()) + 1
}

func (b Block) withShortTexts() Block {
	b.Heading = phrase.Shorten(b.Heading, maxSpanLength)
	b.List = lists.Map(b.List, Line.withShortTexts)
	if b.Paragraph != nil {
		b.Paragraph = b.Paragraph.withShortTexts()
	}
	return b
}

func (l Line) withShortTexts() Line {
	return lists.Map(l, func(span Span) Span {
		return Span{Text: phrase.Shorten(span.Text, maxSpanLength), Style: span.Style}
	})
}

// parts counts the rows of a table, the items of a list, or the spans of a paragraph.
func (b Block) parts() int {
	if b.Table != nil {
		return len(b.Table.Rows)
	}
	return len(b.List) + len(b.Paragraph)
}

func (b Block) firstHalf() Block {
	half := b.parts() / 2
	switch {
	case b.Table != nil:
		b.Table = &Table{Columns: b.Table.Columns, Rows: b.Table.Rows[:half]}
	case b.Paragraph != nil:
		b.Paragraph = b.Paragraph[:half]
	default:
		b.List = b.List[:half]
	}
	return b
}
