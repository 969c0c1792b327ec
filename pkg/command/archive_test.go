package command

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// A compressor wraps a writer in a layer of compression.
type compressor func(io.Writer) io.WriteCloser

func gzipped(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func zstded(w io.Writer) io.WriteCloser {
	packed, _ := zstd.NewWriter(w) // only an option can fail
	return packed
}

// tarOf returns a folder as a compressed tar archive.
func tarOf(t testing.TB, dir string, compress compressor) string {
	t.Helper()
	var out bytes.Buffer
	packed := compress(&out)
	w := tar.NewWriter(packed)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close(), packed.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// zipOf returns a folder as a zip archive.
func zipOf(t testing.TB, dir string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// placeFields matches the fields that depend on where a file lies.
var placeFields = regexp.MustCompile(`"(?:source|message|cause|run)":"[^"]*",?`)

// placelessStats returns the stat records of a path or of stdin, without what depends on the files' places.
func placelessStats(t *testing.T, stdin, path string) string {
	t.Helper()
	out := pipe(t, stdin, "bx-scan", path, "|", "bx-cv")
	stats, _, _ := strings.Cut(out, `{"kind":"run"`) // failed runs follow the stats
	return placeFields.ReplaceAllString(stats, "")
}

func TestArchivesGiveTheFoldersStatistics(t *testing.T) {
	t.Run("demo", func(t *testing.T) { compareArchivesWithFolder(t, fixture.Root("testdata", "demo")) })

	for _, dir := range []string{
		"repeatability/results",
		"nixl/scenario/nixl-ep-demo_2026-08-20_10-00-00",
		"micro/criterion",
	} {
		t.Run(dir, func(t *testing.T) { compareArchivesWithFolder(t, fixture.Shared(t, dir)) })
	}
}

func compareArchivesWithFolder(t *testing.T, dir string) {
	want := placelessStats(t, "", dir)
	if want == "" {
		t.Fatal("the folder gives no statistics")
	}

	for name, archive := range map[string]string{
		"a.tar.gz":  tarOf(t, dir, gzipped),
		"a.tar.zst": tarOf(t, dir, zstded),
		"a.zip":     zipOf(t, dir),
	} {
		outer := t.TempDir()
		path := fixture.Write(t, filepath.Join(outer, name), archive)

		for how, got := range map[string]string{
			"on disk":                placelessStats(t, "", path),
			"on stdin":               placelessStats(t, archive, "-"),
			"within another archive": placelessStats(t, tarOf(t, outer, gzipped), "-"),
		} {
			if got != want {
				t.Errorf("%s %s differs from its folder", name, how)
			}
		}
	}
}

func TestLinksInZipsAreFollowed(t *testing.T) {
	report := fixture.Read(t, fixture.Root("testdata", "demo", "chat-1b-16c-0.18.0", "run-1", "benchmarks.json"))

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(
		addToZip(w, "run/benchmarks.json", 0o644, report),
		addToZip(w, "run/test-metadata.json", os.ModeSymlink, "../settings/common.txt"),
		addToZip(w, "settings/common.txt", 0o644, `{"platform": "by-link"}`),
		w.Close(),
	)
	if err != nil {
		t.Fatal(err)
	}

	out := pipe(t, archive.String(), "bx-scan")
	if strings.Count(out, `"platform":"by-link"`) != 3 {
		t.Errorf("the linked sidecar did not reach the three runs: %s", out)
	}
}

func addToZip(w *zip.Writer, name string, mode os.FileMode, content string) error {
	header := &zip.FileHeader{Name: name}
	header.SetMode(mode)
	member, err := w.CreateHeader(header)
	if err != nil {
		return err
	}

	_, err = io.WriteString(member, content)
	return err
}

func TestDamagedArchivesAreProblems(t *testing.T) {
	dir := fixture.Root("testdata", "demo")
	soundRuns := len(only[*record.Run](t, pipe(t, "", "bx-scan", dir)))
	tarGz := tarOf(t, dir, gzipped)
	zipped := zipOf(t, dir)

	for name, damaged := range map[string]string{
		"checksum":   withByteChanged(tarGz, len(tarGz)-6),
		"truncated":  tarGz[:len(tarGz)/2],
		"zip member": withByteChanged(zipped, 400),
		"zip end":    zipped[:len(zipped)-30],
	} {
		out, _, _ := call(damaged, "bx-scan")
		if len(only[*record.Problem](t, out)) == 0 {
			t.Errorf("%s: there is no problem", name)
		}
		if len(only[*record.Run](t, out)) >= soundRuns {
			t.Errorf("%s: every run was read", name)
		}
	}
}

func withByteChanged(text string, at int) string {
	changed := []byte(text)
	changed[at] ^= 0x55
	return string(changed)
}
