package source

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
)

func zstdOf(t *testing.T, data string) string {
	t.Helper()
	encoder, err := zstd.NewWriter(nil)
	check(t, err)
	return string(encoder.EncodeAll([]byte(data), nil))
}

func TestCompressionIsRecognisedByContent(t *testing.T) {
	const skippableFrame = "\x50\x2a\x4d\x18\x00\x00\x00\x00"
	for name, data := range map[string]string{
		"gzip":         gzipped(t, "caf\xe9\r\n"),
		"zstd":         zstdOf(t, "café\n"),
		"pzstd":        skippableFrame + zstdOf(t, "café\n"),
		"gzip in zstd": zstdOf(t, gzipped(t, "café\n")),
	} {
		got, err := readContent(pipeOf(data))
		if err != nil || got != "café\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBadCompressionIsExplained(t *testing.T) {
	packed := gzipped(t, "some text\n")
	tooDeep := "text"
	for range maxLayers + 1 {
		tooDeep = gzipped(t, tooDeep)
	}

	for data, want := range map[string]string{
		packed[:len(packed)-4]:                 "the file is truncated",
		"\x1f\x8b is not a gzip header":        "the packed data is damaged",
		"\xfd7zXZ\x00":                         "not xz or bzip2",
		"BZh91AY&SY":                           "not xz or bzip2",
		"\x28\xb5\x2f\xfd\x00\x98\x01\x00\x00": "raise --max-window",
		tooDeep:                                "compressed more than 4 times over",
	} {
		_, err := readContent(pipeOf(data))
		wantError(t, err, want)
	}
}

func TestVerifyFindsDamageBeyondWhatWasRead(t *testing.T) {
	packed := []byte(gzipped(t, strings.Repeat("line\n", 100000)))
	const checksumFromEnd = 8
	packed[len(packed)-checksumFromEnd]++

	content, err := pipeOf(string(packed)).Open()
	check(t, err)
	defer content.Close()

	if got := len(content.Head()); got != HeadSize {
		t.Errorf("the head has %d bytes", got)
	}
	wantError(t, content.Verify(), "the packed data is damaged")
}

func TestLimitsNameTheirFlag(t *testing.T) {
	file := pipeOf(gzipped(t, strings.Repeat("x", 101)))
	file.Limits.Size = 100
	_, err := file.ReadAll()
	wantError(t, err, "more than 100 bytes when decompressed; raise --max-size")

	file = pipeOf(strings.Repeat("x", 101))
	file.Limits.Value = 100
	_, err = file.ReadAll()
	wantError(t, err, "more than 100 bytes would have to be held in memory; raise --max-value")
}

func TestFirstLineWaitsForOneLineAndConsumesNothing(t *testing.T) {
	const text = "\n \nfirst\nsecond\n"
	content, err := Pipe("in", iotest.OneByteReader(strings.NewReader(text)), DefaultLimits()).Open()
	check(t, err)
	first := string(content.FirstLine())

	detached := content.Detach()
	defer detached.Close()
	content.Close()
	all, err := io.ReadAll(detached)
	check(t, err)

	wantList(t, []string{first, string(all)}, "\n \nfirst\n", text)
}

func TestAnLFSPointerIsRecognised(t *testing.T) {
	for text, want := range map[string]bool{
		"version https://git-lfs.github.com/spec/v1\n": true,
		"version 2\n": false,
	} {
		content, err := pipeOf(text).Open()
		check(t, err)
		if content.IsLFSPointer() != want {
			t.Errorf("%q: want %t", text, want)
		}
		content.Close()
	}
}

func TestAPipeCanBeOpenedAgainOnlyWithinItsLimit(t *testing.T) {
	short := pipeOf("some text")
	for range 2 {
		got, err := readContent(short)
		check(t, err)
		wantList(t, []string{got}, "some text")
	}

	long := pipeOf(strings.Repeat("x", replayLimit+1))
	got, err := readContent(long)
	if err != nil || len(got) != replayLimit+1 {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	_, err = long.Open()
	wantError(t, err, "a pipe cannot be read twice beyond its first 8 MiB")
}
