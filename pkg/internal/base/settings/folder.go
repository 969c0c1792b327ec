package settings

import (
	"strings"

	"bx/pkg/record"
)

// CommonFolder returns the longest prefix of the paths that ends with a
// separator: "/", or the "!" that leads into an archive.
func CommonFolder(paths []string) string {
	prefix := CommonPrefix(paths)
	lastSeparator := strings.LastIndexAny(prefix, "/!")
	return prefix[:lastSeparator+1]
}

// CommonPrefix returns the longest run of bytes with which all the texts start.
func CommonPrefix(texts []string) string {
	if len(texts) == 0 {
		return ""
	}

	prefix := texts[0]
	for _, text := range texts {
		for !strings.HasPrefix(text, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix
}

// commonFolders finds, for each key that holds paths, the folder that they all lie in.
func commonFolders(configs []record.Fields, roles roleIndex) map[string]string {
	paths := map[string][]string{}
	for _, fields := range configs {
		for _, field := range fields {
			if holdsPaths(field.Key, roles) {
				paths[field.Key] = append(paths[field.Key], field.Value.String())
			}
		}
	}

	folders := map[string]string{}
	for key, values := range paths {
		folders[key] = CommonFolder(values)
	}
	return folders
}

// holdsPaths reports whether a key's values are paths. Besides the keys that a
// reader declares, those are every run's folder, "dir", and the folders above
// it, "dir.1" and so on.
func holdsPaths(key string, roles roleIndex) bool {
	return key == "dir" || strings.HasPrefix(key, "dir.") || roles.Get(key) == record.RolePath
}
