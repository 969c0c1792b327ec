package source

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

var (
	// mpirunTag is what mpirun --tag-output writes, also within a line that a rank printed in parts.
	mpirunTag = parse.NewPattern(`\[[^\[\]\s]+\]<std(?:out|err)>:`)
	// rankLabel is what srun --label and mpiexec -prepend-rank write.
	rankLabel = parse.NewPattern(`^(?: *\d+:|\[\d+\])(?: |$)`)
)

// WithoutRank removes what a launcher adds to a line to tell which rank printed
// it, such as "[1,0]<stdout>:", "0: " or "[0] ".
func WithoutRank(text string) string {
	if strings.Contains(text, "]<std") {
		return mpirunTag().ReplaceAllLiteralString(text, "")
	}
	return text[len(rankLabel().FindString(text)):]
}
