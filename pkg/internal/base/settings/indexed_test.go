package settings

import (
	"strconv"
	"testing"

	"bx/pkg/record"
)

func TestShortAndLongListsGiveTheSameAnswers(t *testing.T) {
	for _, length := range []int{3, 1000} {
		var squares record.Map[int]
		var names []string
		for i := range length {
			squares = append(squares, record.Entry[int]{Key: strconv.Itoa(i), Value: i * i})
			names = append(names, strconv.Itoa(i))
		}
		squares = append(squares, record.Entry[int]{Key: "2", Value: -1})

		squareOf := Indexed(squares).Get
		if squareOf("2") != 4 || squareOf("x") != 0 {
			t.Errorf("of %d, got %d and %d", length, squareOf("2"), squareOf("x"))
		}
		if has := NewKeySet(names).Has; !has("2") || has("x") {
			t.Errorf("of %d, got %t and %t", length, has("2"), has("x"))
		}
	}
}
