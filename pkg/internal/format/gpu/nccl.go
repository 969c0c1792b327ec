package gpu

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/columns"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// NCCL reads the logs of nccl-tests, with a run for each size of each launch.
// This file follows the log, and ncclrows.go makes runs of its table.
var NCCL = scan.Format{
	Name:  "nccl",
	About: "the logs of nccl-tests",
	Text: &scan.Text{
		Match: unlessPage(func(head scan.Head) bool {
			return head.HasJobLine("nThread", ncclOptions) || head.HasJobLine("busbw", ncclHeading) ||
				head.HasJobLine("nccl-tests", ncclVersion) || head.HasJobLine("failure", ncclFailure)
		}),
		Read:     readNCCL,
		Anywhere: true,
	},
}

var (
	ncclVersion = parse.NewPattern(`^\s*# nccl-tests version (\S+)(?:.* nccl-library=(\d+))?`)
	ncclName    = parse.NewPattern(`^\s*# Collective test starting: (\S+)`)
	ncclOptions = parse.NewPattern(`^\s*# nThread (\d+) nGpus (\d+) minBytes \d+ maxBytes \d+ step: \S+(.*)`)
	ncclHeading = parse.NewPattern(`^\s*#\s+(size\s+count\s.*\sbusbw\s.*)`)
	// ncclOpening lists the lines that open a launch, in their order. Older versions lack the first two.
	ncclOpening = []parse.Pattern{ncclVersion, ncclName, ncclOptions, ncclHeading}

	ncclOption  = parse.NewPattern(`([a-zA-Z][a-zA-Z ]*): (\S+)`)
	ncclRank    = parse.NewPattern(`#\s+Rank +(\d+) .*Pid +(\d+) on +(\S+) device +\d+ \[[^\]]*\] *(.*)`)
	ncclFooter  = parse.NewPattern(`^\s*# (?:Out of bounds values|Avg bus bandwidth) *:`)
	ncclFailure = parse.NewPattern(`\S: Test (?:NCCL |CUDA )?failure \S+:\d+`)
	// ncclMessage is what follows the host's name in a line of NCCL_DEBUG.
	ncclMessage = parse.NewPattern(`:\d+:\d+ \[\d+\] .*NCCL [A-Z]+ `)
)

// An ncclLaunch is one start of a program such as all_reduce_perf.
type ncclLaunch struct {
	launch
	// opened is the number of lines in ncclOpening that can no longer come.
	opened int
	// ranks, hosts and pids come from the list of devices.
	ranks, hosts, pids []string

	header columns.Header
	rows   []columns.Row
	// rowStart is the first part of a row that a message interrupted.
	rowStart  string
	hasFooter bool
}

func readNCCL(in *scan.Input) error {
	launches := []*ncclLaunch{{launch: launch{in: in}}}
	err := in.JobLines(func(line source.Line) {
		test := launches[len(launches)-1]
		opening := slices.IndexFunc(ncclOpening, func(p parse.Pattern) bool { return p().MatchString(line.Text) })

		// A failure after a good footer is that of a launch which did not get as far as to print.
		failsEarly := test.hasFooter && test.failure == "" && ncclFailure().MatchString(line.Text)
		if failsEarly || (opening >= 0 && opening < test.opened) {
			test = &ncclLaunch{launch: launch{in: in}}
			launches = append(launches, test)
		}
		test.opened = max(test.opened, opening+1)
		test.readLine(line)
	})
	if err != nil {
		return err
	}

	isUnnamed := func(l *ncclLaunch) bool { return len(l.rows) > 0 && l.config.Get("name").Absent() }
	mayDiffer := len(lists.Filter(launches, isUnnamed)) > 1
	for _, test := range launches {
		test.finish(mayDiffer)
	}
	return nil
}

func (l *ncclLaunch) readLine(line source.Line) {
	text := line.Text
	switch {
	case ncclFailure().MatchString(text):
		// The name of the host is left out, so that one cause reads alike in all logs.
		l.fail(text[strings.LastIndex(text, ": Test ")+1:])
		l.opened = len(ncclOpening)
	case ncclFooter().MatchString(text):
		l.hasFooter = true
		if strings.Contains(text, "FAILED") {
			l.fail(strings.Join(strings.Fields(text)[1:], " "))
		}
	case strings.HasPrefix(strings.TrimSpace(text), "#"):
		l.readComment(text)
	case l.hasFooter || l.opened == 0:
		// This is the output of something else.
	case crashMessage().MatchString(text) && !strings.Contains(text, "UCX"):
		l.fail(text)
	case l.header != nil:
		l.readTableLine(text, line.Number)
	}
}

func (l *ncclLaunch) readComment(text string) {
	if version := ncclVersion().FindStringSubmatch(text); version != nil {
		l.settings.Set("nccl_tests_version", record.Text(version[1]))
		l.settings.Set("nccl_version", record.Text(version[2]))
	}
	if name := ncclName().FindStringSubmatch(text); name != nil {
		l.config.Set("name", record.Text(name[1]))
	}
	if options := ncclOptions().FindStringSubmatch(text); options != nil {
		l.settings.Set("threads", record.Infer(options[1]))
		l.settings.Set("gpus_per_thread", record.Infer(options[2]))
		for _, option := range ncclOption().FindAllStringSubmatch(options[3], -1) {
			l.settings.Set(keyOf(option[1]), record.Infer(option[2]))
		}
	}
	if rank := ncclRank().FindStringSubmatch(text); rank != nil {
		l.ranks = append(l.ranks, rank[1])
		l.pids = append(l.pids, rank[2])
		l.hosts = append(l.hosts, rank[3])
		l.settings.Set("gpu", record.Text(strings.TrimSpace(rank[4])))
	}
	if heading := ncclHeading().FindStringSubmatch(text); heading != nil {
		// A timestamp is a date and a time of day.
		l.header = columns.Words(strings.Replace(heading[1], "timestamp", "date clock", 1))
	}
}

// readTableLine takes a row, a message, or both: a row is printed in parts, between which a message may fall.
func (l *ncclLaunch) readTableLine(text string, number int) {
	if message := ncclMessage().FindStringIndex(text); message != nil {
		start := l.withoutHost(text[:message[0]])
		if columns.StartsWithNumber(strings.Fields(start)) {
			l.rowStart += start + " "
		}
		return
	}
	if !columns.StartsWithNumber(strings.Fields(text)) {
		return
	}

	cells := strings.Fields(l.rowStart + text)
	l.rowStart = ""
	if err := l.addRow(cells); err != nil {
		l.in.BadLine(number, err.Error())
	}
}

// withoutHost removes the host's name from the end of a text. No space need precede it.
func (l *ncclLaunch) withoutHost(text string) string {
	shortest := text
	for _, host := range l.hosts {
		rest := strings.TrimSuffix(text, host)
		if len(rest) < len(shortest) {
			shortest = rest
		}
	}
	return shortest
}

// finish emits the runs. mayDiffer says that the log has several launches that it does not name.
func (l *ncclLaunch) finish(mayDiffer bool) {
	if len(l.ranks) > 0 {
		l.config.Set("ranks", record.Number(float64(len(l.ranks))))
		l.settings.Set("nodes", record.Number(float64(len(lists.Distinct(l.hosts)))))
	}
	if !l.hasFooter {
		l.fail("the log ends before its footer; was the test cut off?")
	}

	l.addRuns()
	for _, run := range l.runs {
		run.ProducerID = strings.Join(l.pids, " ")
		if mayDiffer {
			run.Flags = []record.Flag{{
				Type:    record.FlagNote,
				Message: "the log holds several tests and does not name their collectives, so they may not be repeats",
			}}
		}
	}
	l.emit()
}
