package workspace

import (
	"tangram-workbench/core/store"
)

// Backup copies a workspace, with its settings, to a new folder.
func Backup(s *store.Store, dir string) error {
	if err := s.Backup(dir); err != nil {
		return err
	}
	return copySettings(s.Dir(), dir)
}
