package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// writeFile makes a file, and the folders that lead to it, from what fill writes.
func writeFile(name string, fill func(*bufio.Writer)) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}

	w := bufio.NewWriterSize(file, 1<<16)
	fill(w)
	return errors.Join(w.Flush(), file.Close())
}

// put writes formatted text and returns its length. The buffer keeps any error for Flush.
func put(w *bufio.Writer, format string, args ...any) int {
	n, _ := fmt.Fprintf(w, format, args...)
	return n
}
