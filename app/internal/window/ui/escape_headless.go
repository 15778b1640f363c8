//go:build !cgo || ci

package ui

// watchEscape does nothing in a build that has no real window.
func (*Host) watchEscape(func()) (stop func()) { return func() {} }
