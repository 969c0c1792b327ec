package cli

import (
	"fmt"
	"os"

	"bx/pkg/internal/format"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// partOperands parts a filter's operands into streams of records and what must be scanned.
func (f *Filter) partOperands(ctx *Context, operands []string) (streams, results []string) {
	for _, operand := range operands {
		if f.needsScan(ctx, operand, len(operands) == 1) {
			results = append(results, operand)
		} else {
			streams = append(streams, operand)
		}
	}
	return streams, results
}

// needsScan reports whether an operand is a folder, an archive or a result file.
func (f *Filter) needsScan(ctx *Context, operand string, isAlone bool) bool {
	if IsFolder(operand) {
		return true
	}
	// A pipe can be read only once, so it is not looked into.
	info, err := os.Stat(operand)
	if operand == standardStream || err != nil || !info.Mode().IsRegular() {
		return false
	}

	switch format.Survey(ctx.File(operand, f.Limits)) {
	case format.Records:
		return false
	case format.Rows:
		// Rows are read much faster as a stream. But beside other files, the name of theirs may hold a setting.
		return !isAlone
	}
	return true
}

// scanResults does what bx-scan would do with the operands and no flags, and offers each record to take.
func (f *Filter) scanResults(ctx *Context, operands []string, take func(ndjson.Item) bool) error {
	scanner := Scanner{Rules: f.Rules, Companion: format.Companion}
	read := format.Reader(format.Options{Named: f.Named})
	if len(operands) == 1 && f.isLargeTable(ctx, operands[0]) {
		return scanner.rows(ctx, operands[0], read, func(rec record.Record, setup *stencil.Setup) error {
			return f.offer(ctx, ndjson.Item{Record: rec, Setup: setup}, take)
		})
	}

	offer := func(rec record.Record) error { return f.offer(ctx, ndjson.Item{Record: rec}, take) }
	err := scanner.Records(ctx, operands, read, offer)

	// In a comparison, the user must learn which side had no results.
	if err != nil && len(operands) == 1 && IsFolder(operands[0]) {
		return fmt.Errorf("%s: %w", operands[0], err)
	}
	return err
}

// largeTableSize is the size of a file from which naming each row's run would take most of a command's time.
const largeTableSize = 8 << 20

func (f *Filter) isLargeTable(ctx *Context, operand string) bool {
	info, err := os.Stat(operand)
	if err != nil || !info.Mode().IsRegular() || info.Size() < largeTableSize {
		return false
	}
	return format.Survey(ctx.File(operand, f.Limits)) == format.Table
}
