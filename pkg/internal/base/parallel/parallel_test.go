package parallel

import (
	"slices"
	"sync/atomic"
	"testing"
)

func TestMapKeepsTheOrderWhenLaterWorkEndsFirst(t *testing.T) {
	secondIsDone := make(chan struct{})
	square := func(n int) int {
		switch n {
		case 1:
			<-secondIsDone
		case 2:
			close(secondIsDone)
		}
		return n * n
	}

	got := slices.Collect(Map(slices.Values([]int{1, 2, 3, 4, 5, 6, 7}), square))
	if want := []int{1, 4, 9, 16, 25, 36, 49}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLeavingEarlyTakesFewInputsAndFinishesTheirWork(t *testing.T) {
	for _, available := range []int{2, 1000} {
		taken := 0
		inputs := func(yield func(int) bool) {
			for taken < available {
				taken++
				if !yield(taken) {
					return
				}
			}
		}

		var finished atomic.Int64
		for range Map(inputs, func(int) int64 { return finished.Add(1) }) {
			break
		}

		if taken > maxAhead+1 || finished.Load() != int64(taken) {
			t.Errorf("of %d inputs, %d were taken and %d finished", available, taken, finished.Load())
		}
	}
}

func TestEachVisitsEveryItemOnce(t *testing.T) {
	visits := make([]int, 10*batchSize+1)
	Each(visits, func(count *int) { *count++ })

	if !slices.Equal(visits, slices.Repeat([]int{1}, len(visits))) {
		t.Errorf("the visits are %v", visits)
	}
}
