// Package source finds input files and opens them: in folders, archives and
// pipes, compressed or not, and in whichever way their text was saved.
//
// It takes a command's operands and gives decoded text. [Walk] turns the operands
// into a [File] each, [File.Open] gives a file's [Content], and [ReadLines] parts
// that into lines. If the content is an archive, [File.Members] gives the files
// within it. Start reading at file.go, and then content.go.
package source
