//go:build !amd64

package jsondoc

// skipAhead quickly consumes some text, and none after the end of the container.
func (s *skipper) skipAhead(text []byte) (consumed int) { return s.skipStringText(text) }
