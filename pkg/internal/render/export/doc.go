// Package export writes records for other programs, at full precision.
//
// [CSV] takes a dataset and writes one table. A [Document] takes records as they
// are read and writes one JSON object. [Legacy] writes stats in the shape of an
// older script. Start reading at csv.go; rows.go gives the columns of each kind
// of record, and table.go lines them up.
package export
