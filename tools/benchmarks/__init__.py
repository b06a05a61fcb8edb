"""The scripts that measure the figures in the manual."""
