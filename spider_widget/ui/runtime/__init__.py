"""What every screen stands on: features, the stack, timers, playback and delivery."""
