package settings

import (
	"strings"

	"bx/pkg/record"
)

// Clone copies fields with their text. That text is often part of a whole
// block of input, which a reference would keep in memory.
func Clone(fields record.Fields) record.Fields {
	clone := make(record.Fields, len(fields))
	for i, field := range fields {
		clone[i].Key = strings.Clone(field.Key)
		clone[i].Value = field.Value.Clone()
	}
	return clone
}
