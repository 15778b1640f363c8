package cli

import "github.com/spf13/cobra"

func secondPassCommands(*app) []*cobra.Command { return nil }
