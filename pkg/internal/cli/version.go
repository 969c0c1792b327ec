package cli

import (
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release.
var version string

// Version names this build: the release, or else the module version that the go command recorded, or else "devel".
func Version() string {
	if version != "" {
		return version
	}

	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
