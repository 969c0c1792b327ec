// Package jsondoc reads JSON as benchmark tools really write it: huge, with
// bare NaN, and sometimes cut short.
//
// It takes UTF-8 text, as package source gives it, and gives a [Node] to query, or
// an error that names the line. [ParseDocument] and [ParseYAML] read a small document
// whole. A [Decoder] streams a large one, and with a [Pruner] keeps only its small
// parts. Start reading at node.go, and then decoder.go.
//
// A Node does not check its text, nor does gjson, which answers the harder queries. So
// all that becomes a Node is validated first.
package jsondoc
