package source

import (
	"bytes"
	"io"
	"os"
	"path"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

// readZip needs random access: a plain file is read in place, any other from memory.
func readZip(f *File, c *Content) (*archive, error) {
	a := &archive{close: func() {}}
	var reader *zip.Reader
	if _, onDisk := f.tree.(disk); onDisk && !c.packed {
		opened, err := zip.OpenReader(f.path)
		if err != nil {
			return nil, explain(err)
		}
		reader, a.close = &opened.Reader, func() { _ = opened.Close() } // it was only read
	} else {
		data, err := c.All(f.Limits)
		if err != nil {
			return nil, err
		}
		if reader, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
			return nil, explain(err)
		}
	}
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	for _, file := range reader.File {
		m := &member{path: memberPath(ToUTF8(file.Name)), open: file.Open}
		if file.Mode()&os.ModeSymlink != 0 {
			m.link, m.symbolic = path.Join(path.Dir(m.path), linkTarget(file)), true
		}
		if !file.Mode().IsDir() && m.path != "" {
			a.members = append(a.members, m)
		}
	}
	return a, nil
}

// linkTarget gives a name that leads nowhere if the link cannot be read, which is reported as such.
func linkTarget(file *zip.File) string {
	r, err := file.Open()
	if err != nil {
		return "\x00"
	}
	defer func() { _ = r.Close() }()
	target, err := io.ReadAll(io.LimitReader(r, 4096))
	if err != nil {
		return "\x00"
	}
	return string(target)
}
