"""The live `Game`: its store, its lock and its events."""
