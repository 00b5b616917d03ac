"""Writes tests/data/odds-abilities.json: wounds with added dice, `reduz`, `sempre` and `cada 7`.

It models the rules with icepool, apart from the bot's own engine.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import icepool


@dataclass(frozen=True)
class Case:
    attack: str
    defence: str
    attack_dice: int
    defence_dice: int
    rerolls: int = 0
    always: int = 0
    for_each_seven: int = 0
    for_a_seven: int = 0
    pierce_each_seven: int = 0
    reduction: int = 0
    cover: bool = False


CASES = [
    Case("azul 3 +2", "3", 5, 3),
    Case("azul 5, -1 dado", "2, +1", 4, 3),
    Case("azul 2, -5 dados", "19, +4", 1, 20),
    Case("azul 6", "2, reduz 1", 6, 2, reduction=1),
    Case("azul 6, rerrola 2", "3, reduz 2, cobertura", 6, 3, rerolls=2, reduction=2, cover=True),
    Case("azul 4, sempre: +1 ferimento", "3", 4, 3, always=1),
    Case("azul 4, +2 ferimentos", "3, reduz 1", 4, 3, always=2, reduction=1),
    Case("azul 5, cada 7: +1 ferimento", "3", 5, 3, for_each_seven=1),
    Case("azul 5, rerrola 2, cada 7: +2 ferimentos", "4", 5, 4, rerolls=2, for_each_seven=2),
    Case("azul 6, cada 7: perfurar, 7: +1 ferimento", "5", 6, 5, for_a_seven=1, pierce_each_seven=1),
    Case("azul 3 +1, rerrola 9, cada 7: +1 ferimento", "2, reduz 1", 4, 2, rerolls=9, for_each_seven=1, reduction=1),
    Case("azul 4, ignora cobertura", "3, cobertura", 4, 3),
]


def side(dice: int, threshold: int, rerolls: int) -> Any:
    """The successes, the 7s and the misses that are left."""

    def worth(face: int) -> Any:
        return icepool.Vector((int(face >= threshold), int(face == 7), int(1 < face < threshold)))

    plain: Any = icepool.d8.map(worth)
    first: Any = icepool.d8.map(lambda face: plain + worth(face) if face == 8 else worth(face))

    def reroll(total: Any) -> Any:
        count = min(total[2], rerolls)
        return (count @ plain) + (total - icepool.Vector((0, 0, count))) if count else total

    return (dice @ first).map(reroll, star=False)


def solve(case: Case) -> dict[str, object]:
    def wounds(attack: Any, defence: Any) -> int:
        hits, sevens, _ = attack
        blocks = defence[0] + int(case.cover and defence[2] > 0)
        dealt = max(0, hits - max(0, blocks - case.pierce_each_seven * sevens))
        dealt += case.always + case.for_each_seven * sevens + case.for_a_seven * min(sevens, 1)
        return int(max(1, dealt - case.reduction)) if dealt else 0

    attack = side(case.attack_dice, 5, case.rerolls)
    result: Any = icepool.map(wounds, attack, side(case.defence_dice, 6, 0), star=False)
    return {
        "ataque": case.attack,
        "defesa": case.defence,
        "mean": float(result.mean()),
        "wild": 1 - float(attack.marginals[1].probability(0)),
        "wounds": [float(result.probability(count)) for count in range(result.max_outcome() + 1)],
    }


if __name__ == "__main__":
    lines = ",\n".join(json.dumps(solve(case)) for case in CASES)
    (Path(__file__).parent.parent / "tests/data/odds-abilities.json").write_text(f"[\n{lines}\n]\n")
