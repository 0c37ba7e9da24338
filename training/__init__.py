"""Rebuilds the models that ship. Running Hustings needs none of it."""
