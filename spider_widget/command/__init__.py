"""The `spider-widget` command."""
