package jsondoc

import (
	"slices"

	"bx/pkg/internal/base/jsonscalar"
)

// A document is pruned before its format is known, and a user's own field may have the
// name of some tool's bulk. So the decoder saves the top-level members that it prunes.

// maxSavedMember bounds what saving costs where the member really is bulk.
const maxSavedMember = 16 << 10

// tooLongToSave stands for a member beyond maxSavedMember.
const tooLongToSave = `["too long to keep"]`

// A savedMember is a pruned member's key, and its JSON, which has not been validated.
type savedMember struct {
	key string
	raw string
}

// skipSaving skips the next value, and saves it under the key.
func (d *Decoder) skipSaving(key string) error {
	d.saving = true
	err := d.keepValue()
	d.saving = false

	d.save(key, d.kept)
	return err
}

func (d *Decoder) save(key string, raw []byte) {
	member := savedMember{key: key, raw: tooLongToSave}
	if len(raw) <= maxSavedMember {
		member.raw = string(raw)
	}
	d.saved = append(d.saved, member)
}

// Restore puts back into the object that [Decoder.Pruned] last gave the members that it dropped or folded whole.
func (d *Decoder) Restore(object Node) Node {
	if len(d.saved) == 0 {
		return object
	}

	out := []byte{'{'}
	for key, value := range object.Members() {
		if i := slices.IndexFunc(d.saved, func(m savedMember) bool { return m.key == key }); i >= 0 {
			if original, err := ParseDocument([]byte(d.saved[i].raw)); err == nil {
				value = original
			}
		}

		if len(out) > 1 {
			out = append(out, ',')
		}
		out = jsonscalar.AppendString(out, key)
		out = append(out, ':')
		out = append(out, value.Raw()...)
	}
	return Parse(string(append(out, '}')))
}
