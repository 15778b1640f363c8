package cli

import "github.com/spf13/cobra"

func tightenCommands(*app) []*cobra.Command { return nil }
