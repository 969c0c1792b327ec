package report

import (
	"slices"

	"bx/pkg/internal/render/document"
)

// maxBriefBytes keeps a brief report, with its closing line, under the 60,000 characters that a comment can hold.
const maxBriefBytes = 59_000

// Brief gives each section's finding and what needs attention, and nothing else.
func (r *Report) Brief() document.Document {
	var doc document.Document
	isWhole := true
	for i, section := range r.Sections {
		// Beside a conclusion, a mere count of the runs says nothing.
		if i > 0 && section.Topic == runsTopic && len(section.attention()) == 0 {
			continue
		}
		own := slices.Concat(r.opening(i), section.attention())

		// Each section gets its own share, so that a long one cannot push out the finding of the next.
		kept, fits := own.Within(maxBriefBytes / len(r.Sections))
		doc = append(doc, kept...)
		isWhole = isWhole && fits
	}

	if !isWhole {
		doc.Paragraph(document.Say("This was cut to fit a comment. Without `--brief`, the report has the rest."))
	}
	return doc
}

// attention returns the part of the summary that a reader must act on.
func (s *Section) attention() document.Document {
	// The summary of a comparison or a history is its changes, and they all need attention.
	if s.Topic == diffsTopic || s.Topic == historiesTopic {
		return s.Summary
	}

	start := slices.IndexFunc(s.Summary, func(block document.Block) bool { return block.Heading == attentionHeading })
	if start < 0 {
		return nil
	}

	end := start + 1
	for end < len(s.Summary) && s.Summary[end].Level == 0 {
		end++
	}
	return s.Summary[start:end]
}
