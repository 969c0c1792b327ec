package launch

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	slurmTime = regexp.MustCompile(`^(?:(\d{1,5})-)?(\d{1,7}(?::\d{1,7}){0,2})$`)
	unitTime  = regexp.MustCompile(`^(\d{1,7})([smhdw])$`)
)

// ParseTimeLimit returns the seconds in a time limit as Slurm reads it, where
// both "30" and "30:00" are minutes, or in one such as "2h". No limit is 0.
func ParseTimeLimit(text string) (int, error) {
	if strings.EqualFold(text, "unlimited") || strings.EqualFold(text, "infinite") {
		return 0, nil
	}
	if parts := unitTime.FindStringSubmatch(text); parts != nil {
		n, _ := strconv.Atoi(parts[1])
		return n * map[string]int{"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}[parts[2]], nil
	}
	parts := slurmTime.FindStringSubmatch(text)
	if parts == nil {
		return 0, errors.New("want MINUTES, MM:SS, HH:MM:SS, D-HH[:MM[:SS]], or a number with s, m, h, d or w")
	}
	days, _ := strconv.Atoi(parts[1])
	seconds, fields, scale := 86400*days, strings.Split(parts[2], ":"), 3600
	if parts[1] == "" && len(fields) < 3 {
		scale = 60
	}
	for _, field := range fields {
		n, _ := strconv.Atoi(field)
		seconds, scale = seconds+n*scale, scale/60
	}
	return seconds, nil
}

func formatTimeLimit(seconds int) string {
	return fmt.Sprintf("%d-%02d:%02d:%02d", seconds/86400, seconds/3600%24, seconds/60%60, seconds%60)
}

// PhaseTimeout shares a time limit, or ten minutes without one, among the phases.
func PhaseTimeout(limit, phases int) int {
	if limit == 0 {
		limit = 600
	}
	return max(1, limit/phases)
}
