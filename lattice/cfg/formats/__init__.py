"""Grammar files, one module per format."""
