"""The learners."""


def learn() -> None:
    """Learn a grammar."""
