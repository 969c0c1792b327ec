// Package scan turns result files into records. It takes files and a function
// that reads one of them, reads many at once, and gives their records in the
// order of the files: as NDJSON with [Run], or as values with [Records].
//
// It also holds all that the readers of formats share. To write a reader, start
// with [Format], which declares how a file is recognised, then [Input], which is
// the file being read, and [Draft], which is a run being filled in. To follow a
// scan, start in scan.go and go on to collect.go.
package scan

import (
	"bufio"
	"io"
	"iter"
	"runtime"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const (
	// jobsPerWorker bounds how far reading runs ahead of the output, and so bounds memory.
	jobsPerWorker = 16
	// writeBufferSize is how many bytes of NDJSON are gathered for one write.
	writeBufferSize = 64 << 10
)

// Options say how files are read.
type Options struct {
	// Read reads one file. It is called on several goroutines at once.
	Read Func
	// Companion, if set, sees each file before it is opened. It returns a [Skip]
	// for a file that belongs to results that are read elsewhere, and otherwise nil.
	Companion func(*source.File) error
	// Set and Paths add config to every run. A file takes the last template that fits
	// its path, and Set wins where both give a key.
	Set   record.Fields
	Paths []*Template
	// Jobs is the number of files read at once; 0 means one for each core.
	Jobs int
}

// A FileOutcome is what became of one file.
type FileOutcome struct {
	Name   string
	Format string
	// Records counts what the file gave, other than problems. Failed counts the failed runs among that.
	Records int
	Failed  int
	// Skip is set if the file was passed over.
	Skip *Skip
	// PathMismatched says that the file's path fits none of [Options.Paths].
	PathMismatched bool
}

// An Observer is told what the scan meets, in the order of the output and on the caller's goroutine.
type Observer interface {
	// Problem is called for each problem, which is also part of the output.
	Problem(*record.Problem)
	// Note is called with something that the user should know, and that is no problem.
	Note(message string)
	// Done is called once a file's records have been given.
	Done(FileOutcome)
}

// Run writes the records of the files to out, as NDJSON. Records are encoded by
// the goroutines that read them, and bx's own are passed on as they were written.
func Run(files iter.Seq[*source.File], options Options, out io.Writer, observer Observer) error {
	lines := lineOutput{writer: bufio.NewWriterSize(out, writeBufferSize)}
	return readAll(files, &options, lines, observer)
}

// Records calls take with each record that [Run] would write, problems included,
// without encoding any. It calls take on the caller's goroutine, and stops at its
// first error. take may keep a record, but should clone a slice within it before
// changing that, as the runs of one file may share some.
func Records(files iter.Seq[*source.File], options Options, take func(record.Record) error, observer Observer) error {
	return readAll(files, &options, recordOutput{take: take}, observer)
}

// A job is one file on disk. An archive's members are read in turn within one job.
type job struct {
	file *source.File
	// batches carries the job's output, and is closed when the job is done.
	batches chan batch
}

// readAll reads the files in parallel, and gives their batches to out in the files' order.
func readAll(files iter.Seq[*source.File], options *Options, out output, observer Observer) error {
	workers := options.Jobs
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}

	// Each job enters both queues: one for the next free worker, and one that keeps the order.
	toRead := make(chan job, jobsPerWorker*workers)
	toDeliver := make(chan job, jobsPerWorker*workers)
	stop := make(chan struct{})
	defer close(stop)

	go queueJobs(files, toRead, toDeliver, stop)
	for range workers {
		go work(toRead, options, out.wantsLines(), stop)
	}

	d := delivery{out: out, observer: observer, reported: map[record.Problem]bool{}}
	for j := range toDeliver {
		for b := range j.batches {
			if err := d.deliver(b); err != nil {
				return err
			}
		}
	}
	return out.flush()
}

// queueJobs makes a job of each file, until the files end or stop is closed.
func queueJobs(files iter.Seq[*source.File], toRead, toDeliver chan<- job, stop <-chan struct{}) {
	defer close(toDeliver)
	defer close(toRead)

	for file := range files {
		j := job{file: file, batches: make(chan batch, 1)}
		select {
		case toDeliver <- j:
			toRead <- j
		case <-stop:
			return
		}
	}
}

// work does jobs until there are no more.
func work(jobs <-chan job, options *Options, encode bool, stop <-chan struct{}) {
	for j := range jobs {
		c := collector{options: options, encode: encode}
		c.deliver = func(b batch) {
			select {
			case j.batches <- b:
			case <-stop:
			}
		}

		c.readFile(j.file)
		c.send()
		close(j.batches)
	}
}
