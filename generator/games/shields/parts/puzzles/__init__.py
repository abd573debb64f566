"""The pages of `printplay puzzle`."""
