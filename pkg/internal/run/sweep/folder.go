package sweep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/format/sweeplog"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
)

// digestFile identifies the command that made a folder's logs.
// It holds only a hash, since a command may contain credentials.
const digestFile = "command.sha256"

// lockFolder makes the folder for the logs, and keeps other sweeps out of it until the lock is closed.
// They would overwrite these logs, and their commands would compete with this one for the machine.
func (s *sweeper) lockFolder() (*flock.Flock, error) {
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return nil, err
	}

	lock := flock.New(filepath.Join(s.Dir, sweeplog.LockFile), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", s.Dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another sweep is running in %s; wait for it, or name another folder with --out", s.Dir)
	}
	return lock, nil
}

// listKey adds the swept key to the folder's list, by which a scan knows the logs.
func (s *sweeper) listKey() error {
	path := filepath.Join(s.Dir, sweeplog.KeysFile)
	list, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	keys := strings.Fields(string(list))
	if slices.Contains(keys, s.Key) {
		return nil
	}
	keys = append(keys, s.Key)
	return atomicfile.Write(path, []byte(strings.Join(keys, "\n")+"\n"))
}

// checkCommand notes which command the folder is for, and warns if it holds the logs of another.
func (s *sweeper) checkCommand() error {
	sum := sha256.Sum256([]byte(strings.Join(s.Command, "\x00")))
	digest := fmt.Appendf(nil, "%x\n", sum)
	path := filepath.Join(s.Dir, digestFile)

	earlier, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicfile.Write(path, digest)
	}
	if err != nil {
		return err
	}

	if !bytes.Equal(earlier, digest) {
		s.Say("warning: %s was started with another command, and its finished logs are reused", s.Dir)
	}
	return nil
}

// valueFiles are the paths at which the output for one value is kept.
type valueFiles struct {
	// log holds the stdout of a command that succeeded. A rerun trusts it, so it appears only when whole.
	log string
	// failed holds the stdout of a command that failed, or whose output is unusable.
	failed string
	// stderr is written only if the command wrote something there.
	stderr string
}

func (s *sweeper) filesOf(value record.Value) valueFiles {
	stem := filepath.Join(s.Dir, sweeplog.Stem(s.Key, value))
	return valueFiles{log: stem + sweeplog.Extension, failed: stem + ".failed", stderr: stem + ".stderr"}
}

// capture runs a command and saves its output. A command that is interrupted leaves no file behind.
func (f valueFiles) capture(ctx context.Context, command runner.Command) (runner.Result, error) {
	// Stdout is saved as failed first and renamed on success, which also clears away an earlier failure.
	stdout, err := atomicfile.CreateUnguarded(f.failed)
	if err != nil {
		return runner.Result{}, err
	}
	defer stdout.Discard()

	stderr, err := atomicfile.CreateUnguarded(f.stderr)
	if err != nil {
		return runner.Result{}, err
	}
	defer stderr.Discard()

	command.Stdout = stdout.File
	command.Stderr = stderr.File
	result, err := command.Run(ctx)
	if err != nil {
		return runner.Result{}, err
	}

	wroteStderr, stderrErr := commitUnlessEmpty(stderr, f.stderr)
	if err := errors.Join(stderrErr, stdout.Commit()); err != nil {
		return runner.Result{}, err
	}

	if result.Failure == nil {
		return result, os.Rename(f.failed, f.log)
	}
	if wroteStderr {
		result.Failure = fmt.Errorf("%w; see %s", result.Failure, f.stderr)
	}
	return result, nil
}

// rejectLog marks the log as a failure, so that a rerun tries its value again.
func (f valueFiles) rejectLog() error {
	return os.Rename(f.log, f.failed)
}

// commitUnlessEmpty keeps a file if anything was written to it, and reports whether anything was.
// Otherwise it removes what an earlier attempt left at the file's path.
func commitUnlessEmpty(file *atomicfile.File, path string) (bool, error) {
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	if info.Size() > 0 {
		return true, file.Commit()
	}

	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return false, nil
}
