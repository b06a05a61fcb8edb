"""What passes between Python and the page: commands, replies and snapshots."""
