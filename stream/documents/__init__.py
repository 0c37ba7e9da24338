"""Resolutions as documents: a reader for each format, the shared task's JSON, and the report page."""
