"""The files that tables are kept in: one module for each format, and `files` to choose."""
