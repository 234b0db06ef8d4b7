package diag

import "strings"

// Nearest returns the candidate that name is most likely a slip for, or "" if none is close.
// It ignores case, and a tie goes to the earlier candidate.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	best, bestDistance := "", max(len(typed)/3, 2)+1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if gap := len(meant) - len(typed); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		if d := editDistance(typed, meant); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Distance returns how many slips of the hand lie between two words.
func Distance(a, b string) int { return editDistance([]rune(a), []rune(b)) }

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range above {
		above[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := above[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(above[j]+1, row[j-1]+1, replace)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, above, row = above, row, older
	}
	return above[len(b)]
}
