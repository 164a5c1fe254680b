package tags

import "math"

// longestCompared bounds the work on a name that is really a line of text.
const longestCompared = 64

// Nearest returns the first of the candidates that takes the fewest edits to become name, or "" if there are none.
func Nearest(name string, candidates []string) string {
	nearest, least := "", math.MaxInt
	for _, candidate := range candidates {
		if cost := distance(clipped(name), clipped(candidate)); cost < least {
			nearest, least = candidate, cost
		}
	}
	return nearest
}

func clipped(name string) []rune {
	runes := []rune(name)
	return runes[:min(len(runes), longestCompared)]
}

// distance weighs the edits from a to b. Swapped neighbours, the commonest slip, cost the least.
func distance(a, b []rune) int {
	const swap, gap, change = 2, 3, 4
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j * gap
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i * gap
		for j := 1; j <= len(b); j++ {
			row[j] = min(above[j]+gap, row[j-1]+gap, above[j-1]+change)
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], above[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+swap)
			}
		}
	}
	return row[len(b)]
}
