package repeat

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	// outMark stands in a command for a fresh folder. outVariable only looks like it, and is the shell's business.
	outMark     = "{out}"
	outVariable = "$" + outMark
)

// The names of what a run leaves in its workspace.
const (
	stdoutName = "stdout"
	stderrName = "stderr"
	outName    = "out"
)

// temporaryPattern names the files and folders that are not kept.
const temporaryPattern = "bx-run-"

func namesOut(line string) bool {
	return strings.Count(line, outMark) > strings.Count(line, outVariable)
}

func withOut(line, out string) string {
	if !namesOut(line) {
		return line
	}
	return strings.NewReplacer(outVariable, outVariable, outMark, out).Replace(line)
}

// A workspace is the folder that takes the output of one run.
type workspace struct {
	dir            string
	stdout, stderr *os.File
	// out is the path for {out}, if the run needs one.
	out string
	// temporary are the folders to remove afterwards.
	temporary []string
}

// newWorkspace makes the folder dir with its files. If dir is "", the folder is a temporary one.
func newWorkspace(dir string, needsOut bool) (*workspace, error) {
	w := &workspace{dir: dir}
	if err := w.create(needsOut); err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *workspace) create(needsOut bool) (err error) {
	if w.dir == "" {
		w.dir, err = w.temporaryFolder()
	} else {
		err = os.MkdirAll(w.dir, 0o777)
	}
	if err != nil {
		return err
	}

	w.stdout, err = os.Create(filepath.Join(w.dir, stdoutName))
	if err != nil {
		return err
	}
	w.stderr, err = os.Create(filepath.Join(w.dir, stderrName))
	if err != nil || !needsOut {
		return err
	}
	return w.createOut()
}

func (w *workspace) temporaryFolder() (string, error) {
	dir, err := os.MkdirTemp("", temporaryPattern)
	if err == nil {
		w.temporary = append(w.temporary, dir)
	}
	return dir, err
}

// plainPath matches a path that means the same to a shell with and without quotes. Where
// paths have backslashes, they are given with slashes. Only a leading tilde is special.
var plainPath = regexp.MustCompile(`^[\pL\pN_./:+~-]+$`)

// createOut makes the folder for {out}. The mark may stand bare, in quotes of either kind, or in a
// line for a second shell, and no quoting suits them all. So a path that would need any is replaced by a link.
func (w *workspace) createOut() error {
	// The path is absolute, since the command may change its directory.
	target, err := filepath.Abs(filepath.Join(w.dir, outName))
	if err != nil {
		return err
	}
	if err := os.Mkdir(target, 0o777); err != nil {
		return err
	}

	w.out = filepath.ToSlash(target)
	if plainPath.MatchString(w.out) {
		return nil
	}

	dir, err := w.temporaryFolder()
	if err != nil {
		return err
	}
	link, err := filepath.Abs(filepath.Join(dir, outName))
	if err != nil {
		return err
	}

	w.out = filepath.ToSlash(link)
	if !plainPath.MatchString(w.out) {
		return fmt.Errorf("a shell would misread %q in place of %s; set TMPDIR to a path of plain letters",
			os.TempDir(), outMark)
	}
	return os.Symlink(target, link)
}

// close closes the files, and removes what is temporary.
func (w *workspace) close() error {
	var errs []error
	for _, file := range []*os.File{w.stdout, w.stderr} {
		if file != nil {
			errs = append(errs, file.Close())
		}
	}

	// A command may leave files that bx cannot remove, as a container does. That is no reason to lose its run.
	for _, dir := range w.temporary {
		_ = os.RemoveAll(dir)
	}
	return errors.Join(errs...)
}
