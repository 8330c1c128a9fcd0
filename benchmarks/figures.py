"""What the benchmarks that run the real bot share: their flag, and how they report."""

import argparse
import json
from collections.abc import Mapping, Sequence
from math import ceil


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="a smaller run, within a minute")
    return parser


def is_quick(description: str | None) -> bool:
    return bool(argument_parser(description).parse_args().quick)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[max(0, ceil(share * len(values)) - 1)]


def report(figures: Mapping[str, object]) -> None:
    rounded = {key: round(v, 3) if isinstance(v, float) else v for key, v in figures.items()}
    print(json.dumps(rounded))
