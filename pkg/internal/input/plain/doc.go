// Package plain makes runs of records that come from no known tool, such as the
// rows of a table or a user's own JSON objects.
//
// It takes a record as a list of cells, and fills a [record.Run]. Settings, metrics
// and circumstances are told apart by their names (field.go) and by the types of
// their values (value.go). Some fields say whether the run failed (outcome.go), count its
// requests (counts.go) or give a unit (unit.go). In nested JSON, the object around a
// field matters too (nested.go). Start reading at [Converter.Row] in convert.go.
package plain
