package repeat

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// A purpose is what must stay the same for new rounds to be added to saved ones.
type purpose struct {
	// Commands is a hash of all that decides what a run is. The text itself may hold credentials.
	Commands string `json:"commands"`
	// Programs has a hash of the file that each command starts with, or "" where there is none.
	Programs []string `json:"programs"`
	// Gate is the flags that fix a gate's question and its looks, or "" without a gate.
	Gate string `json:"gate,omitempty"`
}

func purposeOf(options *Options, commands []*command) purpose {
	what := fmt.Appendf(nil, "%q %q %q %t %t %t",
		options.Commands, options.Names, options.Prepare, options.NoShell, options.Read, options.All)
	sum := sha256.Sum256(what)
	p := purpose{Commands: hex.EncodeToString(sum[:])}

	// A preparation may build the programs anew for every run.
	if options.Prepare == "" {
		p.Programs = lists.Map(commands, (*command).hashOfProgram)
	}

	if options.Judging.Gate {
		p.Gate = fmt.Sprintf("--gate --margin %g --max-runs %d", options.Judging.Margin, options.mostRounds())
		if metrics := options.Judging.Metrics; len(metrics) > 0 {
			p.Gate += " --metric " + phrase.ShellWord(strings.Join(metrics, ","))
		}
	}
	return p
}

// hashOfProgram returns a hash of the program that the command's first word names, or "" if it names none.
// If the program is given a script, as in `python bench.py`, the hash covers that too.
func (c *command) hashOfProgram() string {
	words, err := shellwords.Parse(c.line)
	if err != nil || len(words) == 0 {
		return ""
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return ""
	}
	return hashOfFile(path) + hashOfFile(scriptIn(words[1:]))
}

var scriptExtensions = strings.Fields(".sh .bash .py .js .mjs .ts .rb .pl .php .lua .jl .R .jar")

// scriptIn returns the first argument that is no flag, if it is named like a script. Any other may be an output.
func scriptIn(args []string) string {
	first := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if first < 0 || !slices.Contains(scriptExtensions, filepath.Ext(args[first])) {
		return ""
	}
	return args[first]
}

// hashOfFile returns "" if the file cannot be read.
func hashOfFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	// The file is only read, so closing it cannot lose anything.
	defer func() { _ = file.Close() }()

	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// conflict says why rounds that were saved for another purpose cannot serve this one. It is "" if they can.
func (p purpose) conflict(saved purpose) string {
	switch {
	case p.Commands != saved.Commands:
		return "with other commands, or with another --name, --prepare, --no-shell, --read or --all"
	case p.Gate != saved.Gate && saved.Gate == "":
		return "without --gate, whose looks must be planned before the first round"
	case p.Gate != saved.Gate:
		return "with `" + saved.Gate + "`, and a gate cannot change once it has begun"
	}

	for i := range min(len(p.Programs), len(saved.Programs)) {
		if p.Programs[i] != saved.Programs[i] {
			return fmt.Sprintf("before the program of command %d was changed", i+1)
		}
	}
	return ""
}
