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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // a cluster ends its jobs with the latter
	context.AfterFunc(ctx, stop)                                                           // a second interrupt kills at once
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
