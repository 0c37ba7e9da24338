"""Hustings annotates a debate while it is being spoken. The folders beside this one install inside it."""
