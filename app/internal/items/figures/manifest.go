package figures

import (
	"encoding/json"
	"os"
	"path/filepath"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

const manifestName = "manifest.json"

// manifest lists an exported data set's figures and files.
type manifest struct {
	Format string `json:"format"`
	Set    string `json:"set"`
	ExportCounts
	Entries []manifestEntry `json:"entries"`
	Files   []listedFile    `json:"files"`
}

type manifestEntry struct {
	Name      string       `json:"name"`
	Stem      string       `json:"stem"`
	Revision  int          `json:"revision"`
	Status    store.Status `json:"status"`
	Automatic bool         `json:"automatic"`
	// Clipped is set if the figure reaches beyond the canvas.
	Clipped bool `json:"clipped,omitempty"`
}

type listedFile struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// isUneditedAt judges a manifest, which cannot hold its own digest, by its layout and its time.
func (m manifest) isUneditedAt(path string) bool {
	asWritten, err := json.MarshalIndent(m, "", " ")
	return err == nil && files.Text(path) == string(asWritten)+"\n" && !files.ChangedAfter(path, "coco.json")
}

func readManifest(dir string) (manifest, error) {
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return manifest{}, err
	}

	var m manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return manifest{}, err
	}
	return m, nil
}
