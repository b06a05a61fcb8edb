"""The error for a feature whose optional library is not installed."""


def missing(feature: str, library: str, extra: str) -> ImportError:
    return ImportError(
        f"{feature} needs {library}, which comes with Spider Widget's '{extra}' extra. "
        f'In a clone of the project, run: pip install ".[{extra}]"'
    )
