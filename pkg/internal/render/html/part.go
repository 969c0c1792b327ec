package html

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/plot"
	"bx/pkg/internal/render/report"
)

// statsTopic is the topic of the figures of stats.
const statsTopic = "stats"

// statTopics are the topics of the sections that hold stats, or records that give stats.
var statTopics = []string{statsTopic, "results", "groups", "runs"}

// spreadPlot names the plot of CVs.
const spreadPlot = "cv"

// A part is a section of the report, with its figures.
type part struct {
	// ID is the target of links to the part.
	ID      string
	Title   string
	Finding document.Line
	Summary []block
	Figures []*figure
	Details []block
	// ShowsStats marks the part whose figures and details the dashboard shows too, so that the script folds them away.
	ShowsStats bool
}

// A block is a block of the report. A heading has an ID, as the target of links.
type block struct {
	document.Block
	ID string
}

// A link leads from the overview to a heading.
type link struct {
	ID   string
	Text string
	// Warning is what the report stresses below the heading.
	Warning string
}

// newParts gives each section the figures that suit it.
func newParts(sections []*report.Section, drawn *plot.Data) ([]part, error) {
	// Several sections may rest on the same stats, which only the first of them shows.
	firstWithStats := slices.IndexFunc(sections, func(s *report.Section) bool {
		return slices.Contains(statTopics, s.Topic)
	})

	var parts []part
	for i, section := range sections {
		figures, err := figuresOf(section.Topic, i == firstWithStats, drawn)
		if err != nil {
			return nil, err
		}

		id := fmt.Sprint("section-", i+1)
		parts = append(parts, part{
			ID:         id,
			Title:      section.Title,
			Finding:    section.Finding,
			Summary:    newBlocks(id+"-summary", section.Summary),
			Figures:    figures,
			Details:    newBlocks(id+"-details", section.Details),
			ShowsStats: i == firstWithStats,
		})
	}
	return parts, nil
}

// figuresOf draws the figures of a section.
func figuresOf(topic string, showsStats bool, drawn *plot.Data) ([]*figure, error) {
	if !showsStats {
		if topic == statsTopic {
			return nil, nil
		}
		return newFigures(drawn.Suitable(topic))
	}

	values := drawn.Suitable(statsTopic)
	if topic != statsTopic {
		return newFigures(values)
	}

	// The plot of CVs is refused if no configuration has enough runs for one.
	spread, refusal := drawn.Draw(spreadPlot)
	if refusal != nil {
		return newFigures(values)
	}
	return newFigures(values, spread)
}

// newBlocks numbers the headings of a document, with IDs that start with the prefix.
func newBlocks(prefix string, doc document.Document) []block {
	blocks := make([]block, len(doc))
	headings := 0
	for i, b := range doc {
		blocks[i].Block = b
		if b.Level > 0 {
			headings++
			blocks[i].ID = fmt.Sprint(prefix, "-", headings)
		}
	}
	return blocks
}

// Links returns the main headings of the summary.
func (p part) Links() []link {
	headings := lists.Filter(p.Summary, block.IsMainHeading)
	return lists.Map(headings, func(b block) link { return link{ID: b.ID, Text: b.Heading} })
}

// Warnings returns the headings of the details that open with stressed words, as that of a load test does if it broke
// the system. A reader would otherwise have to scroll through all the details to find them.
func (p part) Warnings() []link {
	var links []link
	for i := 1; i < len(p.Details); i++ {
		heading := p.Details[i-1]
		warning := stressedText(p.Details[i].Paragraph)
		if heading.IsMainHeading() && warning != "" {
			links = append(links, link{ID: heading.ID, Text: heading.Heading, Warning: warning})
		}
	}
	return links
}

// IsMainHeading reports whether the block is a heading just below a section's title.
func (b block) IsMainHeading() bool { return b.Level == 2 }

func stressedText(line document.Line) string {
	stressed := lists.Filter(line, func(span document.Span) bool { return span.Style == document.Strong })
	texts := lists.Map(stressed, func(span document.Span) string { return span.Text })
	return strings.Join(texts, " ")
}
