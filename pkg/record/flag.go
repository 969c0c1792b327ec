package record

import "bx/pkg/internal/base/jsoncodec"

// A Flag is a doubt about a result.
type Flag struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// Source and Run name what is at fault, if one file or run is.
	Source string `json:"source,omitempty"`
	Run    string `json:"run,omitempty"`
	// Metric confines a run's or group's flag to one metric.
	Metric string `json:"metric,omitempty"`
	// Fix is the command and flag that Message recommends.
	Fix string `json:"fix,omitempty"`
	// CVWithout and GradeWithout are the result with this cause taken out.
	CVWithout    *float64 `json:"cv_without,omitempty"`
	GradeWithout string   `json:"grade_without,omitempty"`
	// Cause is Message without its remark on CVWithout. It is set when that is.
	Cause string `json:"cause,omitempty"`
	// Basis tells what a mixed flag rests on.
	Basis string `json:"basis,omitempty"`
}

func (f *Flag) fields(o jsoncodec.Object) {
	stringCodec.Field(o, "type", &f.Type)
	stringCodec.Field(o, "message", &f.Message)
	stringCodec.Optional(o, "source", &f.Source)
	stringCodec.Optional(o, "run", &f.Run)
	stringCodec.Optional(o, "metric", &f.Metric)
	stringCodec.Optional(o, "fix", &f.Fix)
	floatPointerCodec.Optional(o, "cv_without", &f.CVWithout)
	stringCodec.Optional(o, "grade_without", &f.GradeWithout)
	stringCodec.Optional(o, "cause", &f.Cause)
	stringCodec.Optional(o, "basis", &f.Basis)
}

// The values of [Flag.Basis]. Later releases may add more.
const (
	// BasisKeys means that the runs differ in keys that may be settings.
	BasisKeys = "keys"
	// BasisPlaces means that the runs fall into several files or folders.
	BasisPlaces = "places"
	// BasisPhases means that each run averages unlike phases.
	BasisPhases = "phases"
	// BasisNumericSetting means that a metric looks like a setting.
	BasisNumericSetting = "numeric-setting"
	// BasisRequests means that the rows overlap in time, and seem to be the requests of one run.
	BasisRequests = "requests"
)

// The types of [Flag]. Later releases may add more.
const (
	// FlagMixed means that a group may hold runs of different setups.
	FlagMixed = "mixed"
	// FlagDuplicate means that the same run was given more than once.
	FlagDuplicate = "duplicate"
	// FlagSplit means that a key which may be no setting leaves every group with one run.
	FlagSplit = "split"
	// FlagSkewed means that rates differ so much that their mean misleads.
	FlagSkewed = "skewed"
	// FlagOutlier means that one run lies far from the others.
	FlagOutlier = "outlier"
	// FlagWarmup means that the first run is unlike the rest.
	FlagWarmup = "warmup"
	// FlagDrift means that the values rise or fall from run to run.
	FlagDrift = "drift"
	// FlagStep means that the values move to a new level at some run, and stay there.
	FlagStep = "step"
	// FlagClusters means that the values fall into two clusters, in no order.
	FlagClusters = "clusters"
	// FlagErrors means that some requests failed.
	FlagErrors = "errors"
	// FlagWithinProcess means that the values are repeats within one process.
	FlagWithinProcess = "within-process"
	// FlagStraggler means that one peer, such as a rank, is slower than the others.
	FlagStraggler = "straggler"
	// FlagInterpolates means that a curve has as many coefficients as it has points.
	FlagInterpolates = "interpolates"
	// FlagPoorFit means that a curve explains little of its points.
	FlagPoorFit = "poor-fit"
	// FlagOutOfRange means that a curve leaves the range that its metric can take.
	FlagOutOfRange = "out-of-range"
	// FlagExtrapolated means that a result lies beyond what was measured.
	FlagExtrapolated = "extrapolated"
	// FlagExcluded means that some points were not fitted.
	FlagExcluded = "excluded"
	// FlagUnexplained means that no criterion accounts for the verdict on a step.
	FlagUnexplained = "unexplained"
	// FlagDistorted means that something in an accounting log biases the figures.
	FlagDistorted = "distorted"
	// FlagIncomplete means that part of a run's work was cut off, dropped or failed its
	// checks, so that its figures flatter it. No gate passes with it.
	FlagIncomplete = "incomplete"
	// FlagInferred tells which keys bx-group added to the config, and how to undo that.
	FlagInferred = "inferred"
	// FlagNote is anything else that is worth knowing.
	FlagNote = "note"
)
