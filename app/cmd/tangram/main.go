// Command tangram fits, scores, imports, draws and exports tangram figures and answers.
package main

import (
	"context"
	"os"
	"os/signal"

	"tangram-workbench/app/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt kills at once
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
