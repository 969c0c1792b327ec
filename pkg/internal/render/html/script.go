package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"strings"
)

//go:embed script/*.js
var scriptFolder embed.FS

// scriptFiles share one scope. Each uses only those before it.
var scriptFiles = []string{
	"lists.js", "dom.js", "words.js", "data.js", "labels.js",
	"state.js", "search.js", "filters.js", "controls.js",
	"bars.js", "summary.js", "sweep.js", "scale.js", "lines.js", "charts.js",
	"columns.js", "runs.js", "table.js", "export.js",
	"main.js",
}

// joinScript returns the page's script. The block around it keeps its names apart from the browser's.
func joinScript() (string, error) {
	var script strings.Builder
	script.WriteString("\"use strict\";\n{\n")
	for _, name := range scriptFiles {
		source, err := scriptFolder.ReadFile("script/" + name)
		if err != nil {
			return "", err
		}
		script.Write(source)
		script.WriteString("\n")
	}
	script.WriteString("}\n")

	// A checkout may have CRLF. A browser takes the digest of a script after it has turned that into LF.
	return strings.ReplaceAll(script.String(), "\r\n", "\n"), nil
}

// securityPolicy lets the page run its own script, and load nothing.
func securityPolicy(script string) string {
	digest := sha256.Sum256([]byte(script))
	encoded := base64.StdEncoding.EncodeToString(digest[:])
	return "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + encoded + "'"
}
