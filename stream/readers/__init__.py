"""Archived transcripts, one reader a format."""
