package predictions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/answers/predictions/inspectlog"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/task"
)

// IsLog reports whether a path is one of Inspect AI's logs, a folder with one directly in it, or an export of items
// with one in the folder where Inspect puts them.
func IsLog(path string) bool {
	return isOrHoldsLog(path) || items.IsExport(path) && isOrHoldsLog(filepath.Join(path, "logs"))
}

func isOrHoldsLog(path string) bool {
	entries, err := os.ReadDir(path)
	if err != nil {
		return inspectlog.Is(path)
	}
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return !e.IsDir() && inspectlog.Is(filepath.Join(path, e.Name()))
	})
}

// sampleMetadata is what the exported task, assets/adapters/tangram_inspect.py, says of each sample.
type sampleMetadata struct {
	Edition string `json:"edition"`
	Split   string `json:"split"`
	task.Terms
}

type (
	log    = inspectlog.Log[sampleMetadata]
	sample = inspectlog.Sample[sampleMetadata]
)

// logReader makes batches of one log's samples: one, unless they were asked in several ways.
type logReader struct {
	*reader
	log
	path string

	batches map[string]*batch // by their settings' ids
	// onlyInStudy counts the answers to editions that only a study still has, by its title.
	onlyInStudy map[string]int
	// relabelled counts the answers to questions whose right answer has been corrected since.
	relabelled int
}

func (r *reader) readLog(ctx context.Context, path string) {
	read, err := inspectlog.Read[sampleMetadata](ctx, path)
	if err == nil {
		err = checkOurs(read)
	}
	if err != nil {
		r.faults = append(r.faults, fmt.Errorf("%s: %w", path, err))
		return
	}

	r.endings = append(r.endings, ending{path: path, taskID: read.TaskID, unfinished: read.Unfinished()})
	l := logReader{reader: r, log: read, path: path, batches: map[string]*batch{}, onlyInStudy: map[string]int{}}
	for _, s := range read.Samples {
		if err := l.take(s); err != nil {
			r.faults = append(r.faults, fmt.Errorf("%s: sample %.100s, epoch %d: %w", path, s.ID, s.Epoch, err))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.batches)) {
		r.logged = append(r.logged, *l.batches[id])
	}
	l.tell()
}

func checkOurs(l log) error {
	switch {
	case len(l.Samples) == 0 && l.Unfinished() != "": // which is told once all logs are read
		return nil
	case len(l.Samples) == 0:
		return errors.New("the log has no samples; evaluate without --no-log-samples")
	case !slices.ContainsFunc(l.Samples, func(s sample) bool { return s.Metadata.Edition != "" }):
		return fmt.Errorf(`this is a log of the task %.60q, and not of the one that "tangram export items" writes`, l.Task)
	}
	return nil
}

func (l *logReader) take(s sample) error {
	if s.Metadata.Edition == "" {
		return errors.New("its metadata does not name an item's edition")
	}
	item, err := l.editions.find(s.Metadata.Edition)
	if err != nil {
		return err
	}
	setting, err := settingOf(l.name, l.Header, s.Metadata.Terms, item.Task)
	if err != nil {
		return err
	}
	setting.Split, err = storedSplit(cmp.Or(s.Metadata.Split, l.Split))
	if err != nil {
		return err
	}

	id := setting.ID()
	if l.batches[id] == nil {
		l.batches[id] = &batch{setting: setting, log: filepath.Base(l.path)}
	}
	l.batches[id].add(prediction{item: item.Item, reply: s.Reply, failure: s.Failure}, s.Epoch-1)

	if item.onlyIn != "" {
		l.onlyInStudy[item.onlyIn]++
	}
	if shown, err := items.QuestionFromTruth(item.Task, s.Target); err == nil && shown.Right != item.Quiz.Right {
		l.relabelled++
	}
	return nil
}

// ending is what became of a log's evaluation.
type ending struct{ path, taskID, unfinished string }

// unfinishedLogs returns a fault for each evaluation that did not reach its end, unless a retry of it did.
func unfinishedLogs(endings []ending) []error {
	var faults []error
	for _, e := range endings {
		finishes := func(other ending) bool { return other.taskID == e.taskID && other.unfinished == "" }
		if !slices.ContainsFunc(endings, finishes) {
			faults = append(faults, fmt.Errorf(`%s: the evaluation %s, so the log may lack some items; `+
				`finish it with "inspect eval-retry", and import the new log`, e.path, e.unfinished))
		}
	}
	return faults
}

// tell says why the results may differ from those that Inspect printed.
func (l *logReader) tell() {
	name := filepath.Base(l.path)
	for _, title := range slices.Sorted(maps.Keys(l.onlyInStudy)) {
		l.warnings = append(l.warnings, fmt.Sprintf("%s has %s to items as the study %s froze them, "+
			"which the workspace's sets no longer have. Look for them in that study's report.",
			name, plural.Count(l.onlyInStudy[title], "answer"), title))
	}
	if l.relabelled > 0 {
		l.warnings = append(l.warnings, fmt.Sprintf("%s has %s to questions whose right answer has been corrected "+
			"since the export. The corrected one counts.", name, plural.Count(l.relabelled, "answer")))
	}
}
