package parse

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

var (
	// slurmElapsedClock has two or three fields, of which the last may have a fraction.
	slurmElapsedClock = NewPattern(`^(?:\d+-)?(?:\d+:){1,2}\d+(?:\.\d+)?$`)
	// slurmLimitClock has one to three whole fields, short enough that their sum cannot overflow.
	slurmLimitClock    = NewPattern(`^(?:\d{1,5}-)?\d{1,7}(?::\d{1,7}){0,2}$`)
	slurmLimitWithUnit = NewPattern(`^(\d{1,7})([smhdw])$`)
)

const slurmDay = 24 * time.Hour

var slurmLimitUnits = map[string]time.Duration{
	"s": time.Second,
	"m": time.Minute,
	"h": time.Hour,
	"d": slurmDay,
	"w": 7 * slurmDay,
}

// SlurmElapsed returns the seconds in an elapsed time as sacct prints it:
// MM:SS, HH:MM:SS, D-HH:MM or D-HH:MM:SS. It reports false for anything else,
// including a plain number.
func SlurmElapsed(text string) (float64, bool) {
	if !slurmElapsedClock().MatchString(text) {
		return 0, false
	}
	return slurmClockSeconds(text), true
}

// SlurmTimeLimit returns the seconds in a time limit as sbatch reads it, where
// both "30" and "30:00" are 30 minutes, or in one with a unit, such as "2h".
// It returns 0 for "unlimited", which is what 0 means to Slurm.
func SlurmTimeLimit(text string) (int, error) {
	if strings.EqualFold(text, "unlimited") || strings.EqualFold(text, "infinite") {
		return 0, nil
	}

	if parts := slurmLimitWithUnit().FindStringSubmatch(text); parts != nil {
		count, err := strconv.Atoi(parts[1])
		unit := slurmLimitUnits[parts[2]]
		return count * int(unit.Seconds()), err
	}

	if !slurmLimitClock().MatchString(text) {
		return 0, errors.New("want MINUTES, MM:SS, HH:MM:SS, D-HH[:MM[:SS]], or a number with s, m, h, d or w")
	}
	return int(slurmClockSeconds(text)), nil
}

// slurmClockSeconds adds up a clock that is known to be well formed. Its first
// field is hours if days come before it or two fields after it, and else minutes.
func slurmClockSeconds(text string) float64 {
	total := 0.0
	clock := text
	dayText, afterDays, hasDays := strings.Cut(text, "-")
	if hasDays {
		days, _ := Number(dayText)
		total = days * slurmDay.Seconds()
		clock = afterDays
	}

	fields := strings.Split(clock, ":")
	units := []time.Duration{time.Hour, time.Minute, time.Second}
	if !hasDays && len(fields) < len(units) {
		units = units[1:]
	}

	for i, field := range fields {
		count, _ := Number(field)
		total += count * units[i].Seconds()
	}
	return total
}
