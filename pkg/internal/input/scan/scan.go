// Package scan reads many result files in parallel, and writes their records in a fixed order.
package scan

import (
	"bufio"
	"io"
	"iter"
	"runtime"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Options say how files are read.
type Options struct {
	Read Func
	// Companion, if set, says why a file need not even be opened, or returns "".
	Companion func(*source.File) string
	// Set and Path add config to every run.
	Set  record.Fields
	Path *Template
	// Jobs is the number of files read at once; 0 means one for each core.
	Jobs int
}

func (o *Options) companion(file *source.File) string {
	if o.Companion == nil || file.Err != nil {
		return ""
	}
	return o.Companion(file)
}

// A Fate is what became of one file.
type Fate struct {
	Name           string
	Format         string
	Records        int
	Failed         int
	Skip           *Skip
	PathMismatched bool
}

// An Observer is told, in the order of the output, what the scan meets.
type Observer interface {
	Problem(*record.Problem)
	Note(message string)
	Done(Fate)
}

// A batch is a part of one job's output.
type batch struct {
	lines    []byte
	problems []*record.Problem
	notes    []string
	fates    []Fate
}

// A job is one file on disk. An archive's members are read in turn within it.
type job struct {
	file    *source.File
	batches chan batch
}

// Run writes the records of the files to out.
func Run(files iter.Seq[*source.File], options Options, out io.Writer, observer Observer) error {
	workers := options.Jobs
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	// The queue's length bounds how far reading runs ahead of writing, and so memory.
	inOrder, todo, stop := make(chan job, 16*workers), make(chan job, 16*workers), make(chan struct{})
	defer close(stop)
	go func() {
		defer close(inOrder)
		defer close(todo)
		for file := range files {
			j := job{file, make(chan batch, 1)}
			select {
			case inOrder <- j:
				todo <- j
			case <-stop:
				return
			}
		}
	}()
	for range workers {
		go func() {
			for j := range todo {
				c := collector{options: &options, batches: j.batches, stop: stop}
				c.readFile(j.file)
				c.send()
				close(j.batches)
			}
		}()
	}
	w := writer{bufio.NewWriterSize(out, 64<<10), observer, map[record.Problem]bool{}}
	for j := range inOrder {
		if err := w.drain(j); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

type writer struct {
	out      *bufio.Writer
	observer Observer
	// told keeps a broken sidecar from being reported once for each file beside it.
	told map[record.Problem]bool
}

func (w *writer) drain(j job) error {
	for b := range j.batches {
		for _, problem := range b.problems {
			if w.told[*problem] {
				continue
			}
			w.told[*problem] = true
			w.observer.Problem(problem)
			var err error
			if b.lines, err = record.Append(b.lines, problem); err != nil {
				return err
			}
		}
		if _, err := w.out.Write(b.lines); err != nil {
			return err
		}
		for _, note := range b.notes {
			w.observer.Note(note)
		}
		for _, fate := range b.fates {
			w.observer.Done(fate)
		}
		// A batch that ends no file was released early, for someone who is watching.
		if len(b.fates) == 0 {
			if err := w.out.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}
