package jsonscalar

import (
	"encoding/binary"
	"math/bits"
)

// This file converts up to eight digits at once, as the bytes of one word whose lowest byte is the first
// digit. A loop over the digits is slower, because the processor cannot foresee where it will end.

const (
	// wordSize is the number of bytes in a word.
	wordSize = 8
	// eachByte times a byte gives a word that is full of that byte.
	eachByte = 0x0101010101010101
	// wordLimit is the least number that has more digits than fit in a word.
	wordLimit = 100_000_000
)

// wordAt returns the first eight bytes of a text that has so many.
func wordAt(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:wordSize])) }

// leadingDigits returns the number that the digits at the start of a word spell, and how many there are.
func leadingDigits(word uint64) (n uint64, count int) {
	// Only a digit now has a value from 0 to 9, and so leaves its top bit clear in this sum.
	word ^= '0' * eachByte
	others := (word | (word + (0x80-10)*eachByte)) & (0x80 * eachByte)
	count = bits.TrailingZeros64(others) / 8

	// The digits move to the end of the word, with zeros before them. Then neighbours
	// are joined to numbers of two digits, those to numbers of four, and those to one.
	word <<= uint(8 * (wordSize - count))
	word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
	word = (word*100 + word>>16) & 0x0000ffff0000ffff
	return (word*10_000 + word>>32) & 0xffffffff, count
}

// digitsOf returns the eight digits of a number below wordLimit, as values from 0 to 9.
func digitsOf(n uint64) uint64 {
	// The number is parted into halves of four digits, those into halves of two, and those into
	// single digits. A multiplication and a shift divide all the parts by 100, or by 10.
	fours := n/10_000 | n%10_000<<32
	hundreds := (fours * 10_486 >> 20) & 0x0000007f0000007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := (twos * 103 >> 10) & 0x000f000f000f000f
	return tens | (twos-10*tens)<<8
}

// appendDigits appends the first count digits of a word.
func appendDigits(dst []byte, digits uint64, count int) []byte {
	return binary.LittleEndian.AppendUint64(dst, digits|'0'*eachByte)[:len(dst)+count]
}
