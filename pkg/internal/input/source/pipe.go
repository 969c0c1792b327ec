package source

import (
	"errors"
	"fmt"
	"io"
)

// replayLimit is how far into a pipe its format may be looked for.
const replayLimit = 8 << 20

// A pipe remembers its first bytes, so that it can be opened again.
type pipe struct {
	source io.Reader
	seen   []byte
	limit  int64
	// spent says that more than limit was read, and seen is gone.
	spent bool
}

func (p *pipe) list(string) []string { return nil }

func (p *pipe) open(string) (io.ReadCloser, error) {
	if p.spent {
		return nil, fmt.Errorf("a pipe cannot be read twice beyond its first %d MiB; name a file instead, or give --format", p.limit>>20)
	}
	return io.NopCloser(&replay{pipe: p}), nil
}

type replay struct {
	*pipe
	offset int
	live   bool
}

func (r *replay) Read(buf []byte) (int, error) {
	if r.spent && !r.live {
		return 0, errors.New("the pipe has been read already")
	}
	if r.offset < len(r.seen) {
		n := copy(buf, r.seen[r.offset:])
		r.offset += n
		return n, nil
	}
	n, err := r.source.Read(buf)
	if r.offset += n; int64(r.offset) > r.limit {
		r.seen, r.spent, r.live = nil, true, true
	} else {
		r.seen = append(r.seen, buf[:n]...)
	}
	return n, err
}
