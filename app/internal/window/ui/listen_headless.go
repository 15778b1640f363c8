//go:build !cgo || ci

package ui

// Listen does nothing in a build that has no real window.
func (*Host) Listen(func()) {}
