package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An entry is a file to put into an archive. With link set, it is a symbolic link.
type entry struct{ name, data, link string }

func tarOf(t *testing.T, entries ...entry) string {
	t.Helper()
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Size: int64(len(e.data)), Linkname: e.link}
		if e.link != "" {
			header.Typeflag = tar.TypeSymlink
		}
		check(t, w.WriteHeader(header))
		_, err := io.WriteString(w, e.data)
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

func zipOf(t *testing.T, entries ...entry) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate}
		if e.link != "" {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := w.CreateHeader(header)
		check(t, err)
		_, err = io.WriteString(file, e.data+e.link)
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

// unpackedContents returns "name=content" for each file, or "name: error".
func unpackedContents(files ...*File) []string {
	var all []string
	for file, err := range Unpacked(slices.Values(files)) {
		var data string
		if err == nil {
			data, err = readContent(file)
		}

		if err != nil {
			all = append(all, file.Name+": "+err.Error())
		} else {
			all = append(all, file.Name+"="+data)
		}
	}
	return all
}

func TestArchivesAreReadAsFoldersAre(t *testing.T) {
	large := strings.Repeat("x", maxKeptSize+1)
	entries := []entry{
		{name: "a/"},
		{name: "a/twice", data: "old"},
		{name: "./a/large", data: large},
		{name: "a/._large", data: "clutter"},
		{name: "a/alias", link: "large"},
		{name: "a/twice", data: "caf\xe9\r\n"},
		{name: "../escape", data: gzipped(t, "packed")},
		{name: "broken", link: "nowhere"},
	}

	for kind, data := range map[string]string{
		"tar":    tarOf(t, entries...),
		"tar.gz": gzipped(t, tarOf(t, entries...)),
		"zip":    zipOf(t, entries...),
		"zip.gz": gzipped(t, zipOf(t, entries...)),
	} {
		t.Run(kind, func(t *testing.T) {
			inFolderWith(t, map[string]string{"in": data})
			for _, file := range []*File{OnDisk("in", DefaultLimits()), pipeOf(data)} {
				wantList(t, unpackedContents(file),
					"in!a/large="+large, "in!a/twice=café\n", "in!escape=packed", "in!broken: file does not exist")
			}
		})
	}
}

func TestAMemberKnowsItsPlace(t *testing.T) {
	data := tarOf(t, entry{name: "a/result"}, entry{name: "meta", data: "m"}, entry{name: "a/alias", link: "../meta"})
	inFolderWith(t, map[string]string{"d/runs.tar.gz": gzipped(t, data)})

	for file, err := range Unpacked(slices.Values(walk("d"))) {
		check(t, err)
		wantList(t, []string{file.Name, file.Below}, "d/runs.tar.gz!a/result", "runs/a/result")
		wantList(t, []string{file.Dir(), file.Sibling("../meta").Dir()}, "d/runs.tar.gz!a", "d/runs.tar.gz")
		wantList(t, file.List(".."), "a", "meta")

		linked, err := readContent(file.Sibling("alias"))
		check(t, err)
		wantList(t, []string{linked}, "m")
		return
	}
	t.Error("the archive has no members")
}

func TestLargeMembersOfATarCanBeReadInAnyOrder(t *testing.T) {
	var entries []entry
	for i := range 2 * maxIdleCursors {
		name := strconv.Itoa(i)
		entries = append(entries, entry{name: name, data: strings.Repeat(name, maxKeptSize+1)})
	}

	visited := 0
	for file, err := range Unpacked(slices.Values([]*File{pipeOf(tarOf(t, entries...))})) {
		check(t, err)
		visited++
		for _, e := range slices.Backward(entries) {
			got, err := readContent(file.Sibling(e.name))
			check(t, err)
			wantList(t, []string{got}, e.data)
		}
	}
	if visited != len(entries) {
		t.Errorf("visited %d members", visited)
	}
}

func TestATruncatedArchiveGivesAnErrorAndNoMembers(t *testing.T) {
	whole := tarOf(t, entry{name: "a", data: "1"}, entry{name: "b", data: strings.Repeat("x", 2000)})
	wantList(t, unpackedContents(pipeOf(whole[:2000])), "in: the packed data ends too early; the file is truncated")

	whole = zipOf(t, entry{name: "a", data: "1"})
	wantList(t, unpackedContents(pipeOf(whole[:40])), "in: the packed data is damaged: zip: not a valid zip file")
}

func TestUnpackedPassesOnOtherFiles(t *testing.T) {
	inFolderWith(t, map[string]string{"d/a": "1", "d/b.tar": "text"})
	files := append(walk("d"), &File{Name: "fifo", Special: true}, pipeOf("2"))
	wantList(t, unpackedContents(files...), "d/a=1", "d/b.tar=text", "in=2")
}

func TestZipNamesMayBeWindows1252(t *testing.T) {
	data := zipOf(t, entry{name: "caf\xe9\\a", data: "1"})
	wantList(t, unpackedContents(pipeOf(data)), "in!café/a=1")
}
