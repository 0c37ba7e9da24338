"""The JAET paper's experiments, at a size that one machine can run."""
