"""Faust agents that join the topics to the engines and the analysis."""
