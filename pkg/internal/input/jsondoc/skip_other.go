//go:build !amd64

package jsondoc

// skipAhead quickly consumes some text in which the container cannot end.
func (s *skipper) skipAhead(text []byte) (consumed int) { return s.skipStringText(text) }
