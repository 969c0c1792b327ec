package source

import "golang.org/x/sys/cpu"

// asciiBlocks passes over blocks of 128 bytes for as long as they hold only ASCII other than "\r".
//
//go:noescape
func asciiBlocks(text []byte) (length int)

// cleanStart quickly finds the length of some start of text that is clean, and ends between characters.
func cleanStart(text []byte) (length int) {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return asciiBlocks(text)
}
