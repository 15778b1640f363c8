package results

import (
	"os"
	"path/filepath"

	"tangram-workbench/app/internal/files"
)

// The draft is meant to be edited. Once it has been, a later one goes beside it, so that the tables can be brought up
// to date without a choice between them and the user's words.
const (
	methodsName    = "methods.md"
	newMethodsName = "methods-new.md"
)

// hasOwnMethods reports whether a folder has a methods.md that is not as an export left it.
func hasOwnMethods(dir string) bool {
	path := filepath.Join(dir, methodsName)
	_, err := os.Lstat(path)
	return err == nil && !files.IsAsSaved(path)
}

func addMethods(folder *files.Folder, dir, draft string) error {
	name := methodsName
	if hasOwnMethods(dir) {
		name = newMethodsName
	}
	return folder.Write(name, []byte(draft))
}

// DescribeExport names the files that a study's export or a rehearsal has just written to a folder.
func DescribeExport(dir string) string {
	const tables = ", trials.csv, events.csv, participants.csv and codebook.md are in "
	if hasOwnMethods(dir) {
		return "Your edited " + methodsName + " is kept, with its old numbers. The new draft " + newMethodsName + tables + dir
	}
	return methodsName + tables + dir
}
