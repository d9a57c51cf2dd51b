"""`python -m lattice` is the `lattice` command."""

from lattice.cli.main import main

if __name__ == "__main__":
    main()
