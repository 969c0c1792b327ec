// Package plain makes runs of records that come from no known tool, such as the
// rows of a table or a user's own JSON objects.
//
// It takes a record as a list of cells, and fills a [record.Run]. Settings, metrics
// and circumstances are told apart by their names (field.go) and by the types of
// their values (value.go). Start reading at [Converter.Row] in convert.go.
package plain
