// Package windowtest drives the real window under Xvfb, with xdotool. The test
// binary runs itself as the application, with a probe that tells where the
// widgets are; all input goes through the X server.
package windowtest
