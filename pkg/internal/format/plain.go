package format

import (
	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/input/scan"
)

// wantsPlain reports whether the user has said how tables or JSON are to be read.
func (o Options) wantsPlain() bool {
	if o.Forced != "" {
		return o.Forced == generic.CSV(o.Generic).Name || o.Forced == generic.JSON(o.Generic).Name
	}
	return o.Generic.HasPaths() || len(o.Generic.Configs) > 0
}

// unlessPlain is for a format whose files people also read as plain tables or JSON, by naming
// their fields. If the user does that, the format keeps only its other files, such as printed text.
func (o Options) unlessPlain(f scan.Format) scan.Format {
	if !o.wantsPlain() {
		return f
	}

	f.JSON = nil
	f.Companion = nil
	if f.Text != nil {
		text := *f.Text
		matches := text.Match
		text.Match = func(head scan.Head) bool {
			return !head.IsJSON() && !generic.HasTableName(head.File) && matches(head)
		}
		text.Claims = nil
		f.Text = &text
	}
	return f
}
