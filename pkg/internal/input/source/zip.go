package source

import (
	"bytes"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

// maxLinkTarget bounds the length of the path that a symbolic link holds.
const maxLinkTarget = 4096

func (c *Content) isZip() bool { return bytes.HasPrefix(c.start(), []byte("PK\x03\x04")) }

// readZip needs random access: a plain file is read in place, and any other from memory.
func readZip(f *File, c *Content) (*archive, error) {
	if f.isOnDisk() && !c.packed {
		opened, err := zip.OpenReader(f.path)
		if err != nil {
			return nil, explain(err)
		}
		closeFile := func() { _ = opened.Close() } // it was only read
		return newArchive(zipMembers(&opened.Reader), closeFile), nil
	}

	data, err := c.All(f.Limits)
	if err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, explain(err)
	}
	return newArchive(zipMembers(reader), func() {}), nil
}

func zipMembers(reader *zip.Reader) []*member {
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())

	var members []*member
	for _, file := range reader.File {
		if file.Mode().IsDir() {
			continue
		}

		// Zips that were made on Windows may have names that are not UTF-8.
		name := string(toUTF8([]byte(file.Name)))
		m := &member{path: memberPath(name), open: file.Open}
		if file.Mode()&fs.ModeSymlink != 0 {
			m.makeSymlink(linkTarget(file))
		}
		members = append(members, m)
	}
	return members
}

// linkTarget returns the path that a symbolic link holds. If that cannot be read
// it returns a name that no file has, so that the link is reported as broken.
func linkTarget(file *zip.File) string {
	const nowhere = "\x00"

	r, err := file.Open()
	if err != nil {
		return nowhere
	}
	defer func() { _ = r.Close() }() // it was only read

	target, err := io.ReadAll(io.LimitReader(r, maxLinkTarget))
	if err != nil {
		return nowhere
	}
	return string(target)
}
