// Package sheet reads CSV and its relatives as spreadsheets and people save
// them: with any delimiter, a title above the header, blank rows and padding.
//
// It takes decoded text and gives rows of trimmed cells. [Sniff] or [Open] finds a
// table's [Layout] in the head of a file, [Layout.Rows] reads the rows, and a [Mark],
// which [Layout.Decimal] infers, reads their numbers. Start reading at layout.go.
package sheet
