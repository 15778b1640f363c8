package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// errNotFound is returned for a figure, answer, picture or participant that the workspace does not have.
var errNotFound = errors.New("not in the workspace")

// errTracesRemain is returned by a withdrawal that could not empty the workspace's log.
var errTracesRemain = errors.New("the rows are deleted, but another program is reading the workspace, " +
	"so traces may remain; close it and withdraw again")

const damaged = "the workspace is damaged; open a backup, or rescue a copy of it with sqlite3's .recover"

// explanations puts the failures that a user can act on into plain words, by SQLite's result code.
var explanations = map[int]string{
	codes.SQLITE_FULL:     "the disk is full",
	codes.SQLITE_IOERR:    "the disk cannot be read or written, and may be full",
	codes.SQLITE_READONLY: "the workspace is read-only; copy its folder to where you may write",
	codes.SQLITE_CANTOPEN: "the workspace cannot be opened for writing; " +
		"if it is read-only, copy its folder to where you may write",
	codes.SQLITE_CORRUPT: damaged,
	codes.SQLITE_NOTADB:  "the file is damaged or is no workspace; open a backup",
	codes.SQLITE_BUSY:    "another program has held the workspace for too long; try again",
}

// resultCode returns SQLite's primary result code for an error, or SQLITE_OK if the error is not SQLite's.
func resultCode(err error) int {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return codes.SQLITE_OK
	}
	return failure.Code() & 0xff // the higher bits only give detail
}

// explained adds an error's explanation, if it has one, and keeps the cause in the chain.
func explained(err error) error {
	words, ok := explanations[resultCode(err)]
	if !ok || strings.Contains(err.Error(), words) {
		return err
	}
	return fmt.Errorf("%s (%w)", words, err)
}

// Transient reports whether a write that failed with this error may succeed if it is made again later: the workspace
// was busy or locked, the disk was full or failed, or a folder was read-only or missing. It is false for nil, and for
// what no waiting mends: a broken constraint, invalid data, a value that cannot be encoded, and a workspace that is
// damaged or closed.
func Transient(err error) bool {
	switch resultCode(err) {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED, codes.SQLITE_PROTOCOL: // held by someone else
		return true
	case codes.SQLITE_FULL, codes.SQLITE_NOMEM, codes.SQLITE_IOERR: // the machine's trouble
		return true
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM: // the folder's
		return true
	}
	return errors.Is(err, errTracesRemain) || fileSystemRefused(err)
}

// fileSystemRefused reports whether an operation on a file failed, for another reason than an impossible name.
func fileSystemRefused(err error) bool {
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENAMETOOLONG) {
		return false
	}

	_, onFile := errors.AsType[*fs.PathError](err)
	_, onRename := errors.AsType[*os.LinkError](err)
	return onFile || onRename
}
