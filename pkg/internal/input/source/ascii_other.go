//go:build !amd64

package source

// cleanStart quickly finds the length of some start of text that is clean, and ends between characters.
func cleanStart([]byte) (length int) { return 0 }
