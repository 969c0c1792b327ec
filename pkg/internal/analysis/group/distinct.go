package group

import "math/bits"

// allDiffer reports true only if no two of the rows have the same hash. That is so in
// nearly every bucket, and it is found out here with far less work than a map would take.
func allDiffer(rows []int, hashOf func(row int) uint64) bool {
	// The table is at most half full, so a search soon comes to a free place, which holds 0.
	tableBits := bits.Len(uint(2 * len(rows)))
	table := make([]uint32, 1<<tableBits)

	for _, row := range rows {
		// The top of a hash chooses the place, and the bottom is kept there.
		hash := hashOf(row)
		place := int(hash >> (64 - tableBits))
		mark := uint32(hash) | 1

		for table[place] != 0 {
			if table[place] == mark {
				return false
			}
			place = (place + 1) & (len(table) - 1)
		}
		table[place] = mark
	}
	return true
}
