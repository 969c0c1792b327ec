package repeat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format/runfolder"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A folder keeps the rounds, so that a later session can go on from them.
// A nil folder keeps nothing: its methods for saving do nothing.
type folder struct {
	dir   string
	lock  *flock.Flock
	state state
	// rounds are the records of each round that was there when the folder was opened.
	rounds [][]record.Record
}

// A state is the content of [runfolder.StateFile].
type state struct {
	purpose
	// Looks are the rounds after which a gate has looked.
	Looks []int `json:"looks,omitempty"`
}

// outputsOf returns the folder with the outputs of a round. Without a dir, the path only names the round.
func outputsOf(dir string, round int) string {
	if dir == "" {
		return runfolder.RoundName(round)
	}
	return path.Join(filepath.ToSlash(dir), runfolder.Outputs, runfolder.RoundName(round))
}

// openFolder makes or opens a folder, and keeps other sessions out of it until it is closed.
func openFolder(dir string, wanted purpose) (*folder, error) {
	if err := os.MkdirAll(filepath.Join(dir, runfolder.Rounds), 0o777); err != nil {
		return nil, err
	}

	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, runfolder.LockFile), flock.SetPermissions(0o666))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another bx-run is using %s; wait for it, or name another folder with --out", dir)
	}

	if err := f.load(wanted); err != nil {
		f.close()
		return nil, fmt.Errorf("cannot resume from %s: %w; name another folder with --out", dir, err)
	}
	return f, nil
}

// close ignores an error, since the lock still ends with the process.
func (f *folder) close() {
	_ = f.lock.Close()
}

// load reads what the folder holds, and checks that it serves the purpose.
func (f *folder) load(wanted purpose) error {
	if err := f.loadRounds(); err != nil {
		return err
	}

	data, err := os.ReadFile(f.statePath())
	isNew := errors.Is(err, fs.ErrNotExist) && len(f.rounds) == 0
	if err == nil {
		err = json.Unmarshal(data, &f.state)
	}
	if err != nil && !isNew {
		return fmt.Errorf("cannot read %s: %w", runfolder.StateFile, source.Cause(err))
	}

	if slices.ContainsFunc(f.state.Looks, func(round int) bool { return round > len(f.rounds) }) {
		return errors.New("rounds that the gate has judged are missing")
	}
	if len(f.rounds) == 0 {
		// Nothing has been measured, so the purpose is still open.
		f.state = state{purpose: wanted}
		return f.saveState()
	}
	if conflict := wanted.conflict(f.state.purpose); conflict != "" {
		return errors.New("its rounds were made " + conflict)
	}
	return nil
}

// loadRounds reads the rounds, which must be numbered without a gap.
func (f *folder) loadRounds() error {
	entries, err := os.ReadDir(filepath.Join(f.dir, runfolder.Rounds))
	if err != nil {
		return err
	}
	saved := lists.Filter(entries, func(entry fs.DirEntry) bool { return runfolder.IsRoundFile(entry.Name()) })

	for round := 1; round <= len(saved); round++ {
		records, err := readRound(f.roundPath(round))
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", f.roundPath(round), source.Cause(err))
		}
		f.rounds = append(f.rounds, records)
	}
	return nil
}

func readRound(name string) ([]record.Record, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, errors.New("it is empty")
	}

	var records []record.Record
	for line := range bytes.Lines(data) {
		rec, err := record.Decode(line)
		if err != nil {
			return nil, err
		}
		records = append(records, rec)
	}
	return records, nil
}

func (f *folder) statePath() string {
	return filepath.Join(f.dir, runfolder.StateFile)
}

func (f *folder) roundPath(round int) string {
	return filepath.Join(f.dir, runfolder.Rounds, runfolder.RoundFile(round))
}

// clearOutputs removes what an earlier attempt at a round has left, so that every {out} is fresh.
func (f *folder) clearOutputs(round int) error {
	if f == nil {
		return nil
	}
	return os.RemoveAll(outputsOf(f.dir, round))
}

// saveRound keeps the records of a round. It is finished once their file exists.
func (f *folder) saveRound(round int, records []record.Record) error {
	if f == nil {
		return nil
	}

	var lines bytes.Buffer
	if err := ndjson.Write(&lines, records); err != nil {
		return err
	}
	return writeWhole(f.roundPath(round), lines.Bytes())
}

// saveLooks notes which looks a gate has spent.
func (f *folder) saveLooks(looks []int) error {
	if f == nil {
		return nil
	}
	f.state.Looks = looks
	return f.saveState()
}

func (f *folder) saveState() error {
	data, err := json.Marshal(f.state)
	if err != nil {
		return err
	}
	return writeWhole(f.statePath(), append(data, '\n'))
}

// writeWhole is [atomicfile.Write] without its handling of Ctrl-C, which would end bx at once.
func writeWhole(name string, data []byte) error {
	file, err := atomicfile.CreateUnguarded(name)
	if err != nil {
		return err
	}
	defer file.Discard()

	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Commit()
}
