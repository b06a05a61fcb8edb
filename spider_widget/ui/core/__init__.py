"""What every feature builds on: the presenter, the commands, time and threads."""
