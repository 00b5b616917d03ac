"""Runs the odds benchmark, then times icepool on the same two cases.

    pip install -r benches/requirements.txt
    python3 benches/against_icepool.py
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import icepool

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Case:
    benchmark: str
    attack: int
    defence: int
    rerolls: int


CASES = [Case("5_against_3", 5, 3, 0), Case("20_against_20", 20, 20, 5)]


def successes(dice: int, threshold: int, rerolls: int) -> "icepool.Die[int]":
    """Sums one small die for each of the pool's, which is far quicker in icepool than listing the faces.

    Every die is built anew, as icepool keeps results on the objects.
    """
    hit: icepool.Die[int] = icepool.Die({0: threshold - 1, 1: 9 - threshold})
    if rerolls == 0:
        first: icepool.Die[int] = icepool.Die([int(face >= threshold) for face in range(1, 8)] + [hit + 1])
        return dice @ first

    # Successes count in ones and misses in hundreds, so that the sums stay plain integers.
    worth = [0] + [1 if face >= threshold else 100 for face in range(2, 9)]
    first = icepool.Die([*worth[:-1], icepool.Die(worth) + 1])
    gains = [count @ hit for count in range(rerolls + 1)]

    def reroll(total: int) -> "icepool.Die[int]":
        return gains[min(total // 100, rerolls)] + total % 100

    return (dice @ first).map(reroll)


def wounds(attack: int, defence: int, rerolls: int, defence_rerolls: int) -> "icepool.Die[int]":
    return (successes(attack, 5, rerolls) - successes(defence, 6, defence_rerolls)).clip(0, None)


def check_model() -> None:
    """The model above must give the distributions that the engine is tested against."""
    cases: list[dict[str, Any]] = json.loads((ROOT / "tests/data/odds.json").read_text(encoding="utf-8"))
    known = {(case["ataque"], case["defesa"]): case["wounds"] for case in cases}
    for declarations, die in [
        (("azul 5", "azul 3"), wounds(5, 3, 0, 0)),
        (("azul 5, rerrola 2", "azul 3"), wounds(5, 3, 2, 0)),
        (("azul 5", "azul 3, rerrola 1"), wounds(5, 3, 0, 1)),
    ]:
        for count, chance in enumerate(known[declarations]):
            if abs(die.quantity(count) / die.denominator() - chance) > 1e-9:
                raise SystemExit(f"the icepool model is wrong for {declarations}")


def time_icepool(case: Case) -> float:
    """The median in microseconds, over five seconds of runs."""
    times: list[float] = []
    deadline = time.perf_counter() + 5
    while time.perf_counter() < deadline:
        started = time.perf_counter()
        wounds(case.attack, case.defence, case.rerolls, case.rerolls)
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1e6


def main() -> None:
    check_model()
    with tempfile.TemporaryDirectory() as results:
        environment = {**os.environ, "CRITERION_HOME": results}
        subprocess.run(["cargo", "bench", "--bench", "odds"], cwd=ROOT, env=environment, check=True)
        for case in CASES:
            estimates = json.loads(Path(results, case.benchmark, "new/estimates.json").read_text(encoding="utf-8"))
            ours, theirs = estimates["median"]["point_estimate"] / 1e3, time_icepool(case)
            print(f"{case.benchmark}: {ours:.2f} µs; icepool {theirs:.0f} µs, {theirs / ours:.0f} times as long")


if __name__ == "__main__":
    main()
