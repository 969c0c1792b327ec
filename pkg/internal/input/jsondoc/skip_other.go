//go:build !amd64

package jsondoc

// fast consumes as much as it can without deciding anything.
func (s *skipper) fast(text []byte) (consumed int) { return s.stringText(text) }
