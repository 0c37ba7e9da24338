"""Trains the light models of resolution analysis."""
