"""Prints results as the Markdown tables that docs/figures.md holds."""


def heading(first: str, *others: str) -> None:
    """Start a table whose first column holds names, and whose other columns hold figures."""
    print()
    row(first, *others)
    print("|---|" + "--:|" * len(others))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
