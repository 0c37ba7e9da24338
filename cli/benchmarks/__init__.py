"""What `hustings bench` measures, one module a benchmark."""
