package generic

import (
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// WorkbookAdvice is what the user is told of a spreadsheet's own file.
const WorkbookAdvice = "this is a workbook; save it as CSV"

// A workbook is a zip archive, so the scan meets its parts one by one. The first
// group of each of these is the workbook's name, and the second the part's.
var (
	namedWorkbook  = parse.NewPattern(`(?i)^(.*\.(?:xls[xmb]|ods))!(.*)$`)
	workbookByPart = parse.NewPattern(`^(.*)!(\[Content_Types\]\.xml|(?:xl|docProps|_rels)/.*\.(?:xml|rels))$`)
)

// mainPart matches the part that every workbook has once.
var mainPart = parse.NewPattern(`^(?:xl/workbook\.(?:xml|bin)|content\.xml)$`)

// workbookPart has one part speak for a workbook, and passes over the others. It returns nil for any other file.
func workbookPart(file *source.File) error {
	if !strings.Contains(file.Name, "!") {
		return nil
	}
	names := namedWorkbook().FindStringSubmatch(file.Name)
	if names == nil {
		names = workbookByPart().FindStringSubmatch(file.Name)
	}
	if names == nil {
		return nil
	}

	workbook, part := names[1], names[2]
	isOperand := file.Below == part
	switch {
	case !mainPart().MatchString(part):
		return scan.Companion("it is a part of " + workbook)
	case isOperand:
		return &record.Problem{Source: workbook, Message: WorkbookAdvice}
	}
	return scan.NotResult(WorkbookAdvice)
}
