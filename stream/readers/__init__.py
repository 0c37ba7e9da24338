"""Archived transcripts, one reader a format. `formats.py` lists the readers, and `transcript.read` runs them."""

from .transcript import Transcript

__all__ = ["Transcript"]
