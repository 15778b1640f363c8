package hub

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/files/huggingface"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/assets"
	"tangram-workbench/core/task"
)

// shardBytes keeps a file well under the 500 MB that the Hub advises.
const shardBytes = 256 << 20

// writtenConfig is a config with the files of each of its splits.
type writtenConfig struct {
	config
	files [][]huggingface.File
}

// Write writes the folder, whole or not at all, and replaces an earlier export of items. The same plan gives the
// same bytes. Progress counts rows.
func (p *Plan) Write(ctx context.Context, out files.Output, progress guard.Progress) (Summary, error) {
	summary := p.Summary()
	done := 0
	countRows := func(rows int) {
		done += rows
		progress(done, summary.Items+summary.Demonstrations)
	}

	before := items.ExportTables(out.Path)
	earlier := files.Earlier{Stale: before, KeepList: true}
	if !files.HasList(out.Path) { // a table that the list lacks is a copy that somebody has put there
		earlier.IsOurs = isOurTable
	}

	var written []writtenConfig
	err := out.WriteFolder(earlier, func(folder *files.Folder) (err error) {
		written, err = p.writeTables(ctx, folder, countRows)
		if err != nil {
			return err
		}
		if err := writeAdapters(folder); err != nil {
			return err
		}
		if err := p.writeCroissant(folder, written); err != nil {
			return err
		}
		return p.writeCard(folder, written)
	})
	if err != nil {
		return Summary{}, err
	}

	for _, name := range before {
		_ = os.Remove(filepath.Join(out.Path, path.Dir(name))) // only the folder of a config that is gone is empty
	}
	for _, name := range strangers(out.Path, written) {
		const warning = "%s is no part of this export, and was left where it is. " +
			"The card does not name it, but the Inspect task would read it."
		summary.Warnings = append(summary.Warnings, fmt.Sprintf(warning, name))
	}
	return summary, nil
}

var tableName = regexp.MustCompile(`^data/([^/]+?)(?:-demonstrations)?/[a-z][a-z0-9_]*-\d{5,}\.parquet$`)

// isOurTable serves a folder that was copied without its hidden list of digests. A renamed table is the user's.
func isOurTable(name, path string) bool {
	match := tableName.FindStringSubmatch(name)
	if match == nil {
		return false
	}
	_, unknown := task.Parse(match[1])
	return unknown == nil && huggingface.IsOurs(path)
}

// strangers returns the tables in an export's folder that it did not write.
func strangers(dir string, written []writtenConfig) []string {
	ours := map[string]bool{}
	for _, c := range written {
		for _, file := range slices.Concat(c.files...) {
			ours[file.Name] = true
		}
	}
	return slices.DeleteFunc(items.ExportTables(dir), func(name string) bool { return ours[name] })
}

func (p *Plan) writeTables(ctx context.Context, folder *files.Folder, countRows func(int)) ([]writtenConfig, error) {
	written := make([]writtenConfig, len(p.configs))
	for i, c := range p.configs {
		written[i].config = c
		for _, part := range c.parts {
			shards, err := p.writePart(ctx, folder, c, part, countRows)
			if err != nil {
				return nil, err
			}
			written[i].files = append(written[i].files, shards)
		}
	}
	return written, nil
}

func (p *Plan) writePart(
	ctx context.Context, folder *files.Folder, c config, part part, countRows func(int),
) ([]huggingface.File, error) {
	layout := huggingface.Layout{
		Rows:       len(part.items),
		FileName:   func(shard int) string { return fmt.Sprintf("data/%s/%s-%05d.parquet", c.name(), part.split, shard) },
		ShardBytes: shardBytes,
		Written:    countRows,
	}

	if c.isDemonstrations {
		return huggingface.Write(ctx, folder, layout, func(i int) (demonstrationRow, error) {
			return demonstrationRowOf(ctx, part.items[i], p.options.Terms)
		})
	}
	return huggingface.Write(ctx, folder, layout, func(i int) (itemRow, error) {
		it, err := p.withImage(p.workspace, part.items[i])
		if err != nil {
			return itemRow{}, fmt.Errorf("%s: %w", it.ID, err)
		}
		return itemRowOf(it, p.options.Terms), nil
	})
}

func writeAdapters(folder *files.Folder) error {
	entries, err := fs.ReadDir(assets.Adapters, ".")
	if err != nil {
		return err
	}

	for _, e := range entries {
		code, err := fs.ReadFile(assets.Adapters, e.Name())
		if err != nil {
			return err
		}
		if err := folder.Write(e.Name(), code); err != nil {
			return err
		}
	}
	return nil
}
