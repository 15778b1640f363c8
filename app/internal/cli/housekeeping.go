package cli

import "github.com/spf13/cobra"

func housekeepingCommands(*app) []*cobra.Command { return nil }
