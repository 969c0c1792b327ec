package record

import (
	"bytes"
	"strconv"
	"testing"
)

// writtenStat writes a stat that has a host and 300 settings, of which the last has the given value.
func writtenStat(t *testing.T, last string) (line []byte, read *Stat) {
	t.Helper()
	stat := &Stat{}
	for i := range 300 {
		key := "s" + strconv.Itoa(i)
		stat.Meta.Set(key, Text("on"))
		stat.Roles.Set(key, RoleSetting)
	}
	stat.Meta.Set("s299", Text(last))
	stat.Meta.Set("host", Text("h"))

	line, err := Append(nil, stat)
	if err != nil {
		t.Fatal(err)
	}
	if len(stat.Meta) != 301 {
		t.Errorf("writing left the stat with %d keys", len(stat.Meta))
	}
	rec, err := Decode(line)
	if err != nil {
		t.Fatal(err)
	}
	return line, rec.(*Stat)
}

func TestDigestStandsForSurplusSettings(t *testing.T) {
	line, on := writtenStat(t, "on")
	_, off := writtenStat(t, "off")

	if len(on.Meta) != 42 || len(on.Roles) != 41 || on.Meta.Get("host").String() != "h" {
		t.Errorf("want 40 settings, the host and the digest, got %s", line)
	}
	if on.Meta.Get(OtherSettingsKey) == off.Meta.Get(OtherSettingsKey) {
		t.Error("unlike settings have one digest")
	}

	again, err := Append(nil, on)
	if err != nil || !bytes.Equal(again, line) {
		t.Errorf("written again, the stat is %s (%v)", again, err)
	}
}
