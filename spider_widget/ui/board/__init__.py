"""One board: its stack of screens, and the features that do not depend on which is on top."""
