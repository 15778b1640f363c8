// Package browsertest drives the participant's page in real Chromium, with chromedp. The test binary runs itself as
// "tangram study serve" on loopback; all input goes through the browser, as a mouse, a finger or keys.
package browsertest
