"""Regular languages, whose lattices are finite and can be had exactly."""
