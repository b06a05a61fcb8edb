"""The features that several screens have."""
