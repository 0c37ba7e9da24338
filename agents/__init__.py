"""Faust agents that join the topics to the engines and the analysis."""

# What a worker prints once it has joined its group.
READY = "hustings: this agent is ready"
