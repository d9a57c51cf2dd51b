"""The commands. Each reads its options, calls the library and prints."""
