// Command tangram is the command line of Tangram Workbench.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"tangram-workbench/app/internal/cli"
)

func main() {
	// A cluster ends its jobs with SIGTERM.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second interrupt kills at once.
	context.AfterFunc(ctx, stop)

	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
