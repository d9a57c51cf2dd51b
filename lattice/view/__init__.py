"""Pictures: diagrams, plots and the explorer."""
