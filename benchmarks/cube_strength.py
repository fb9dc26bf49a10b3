"""Fit the weights in bot/cube/strength.py to real cubes: python -m benchmarks.cube_strength

Each cube's cards are set against those that its designer could have taken and did not. Each kind
of cube is also scored by a fit that never saw it, beside Commander popularity alone.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks.cube_peers import real_cubes
from bot.cli.terminal import print_table, say
from bot.config import Settings
from bot.cube import playable, roles, strength, text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=Path("../shared/lists"))
    catalogs = Settings.from_env().catalogs
    cubes = real_cubes(parser.parse_args().lists, catalogs)
    cards, found, first = [], [], []
    for card in catalogs.magic.cards():
        rules, printings = text.rules(card), catalogs.magic.printings(card)
        if not playable.unplayable(card, rules):
            cards.append(card)
            found.append(strength.signals(card, rules, roles.roles(card, rules), printings))
            first.append(printings[0].released)
    names = list(found[0])
    signals = np.array([list(each.values()) for each in found], float)
    first = np.array(first)
    limits = [np.array([c.arena for c in cards]), np.array([c.rarity == "common" for c in cards])]

    lessons = {}
    for name, cube in cubes.items():
        ids = {card.id for card in cube}
        taken = np.array([card.id in ids for card in cards])
        # Dates only say which cards existed when the list was made.
        offered = first <= np.sort(first[taken])[-3]
        for limit in limits:
            if limit[taken].mean() > 0.97:
                offered &= limit
        lessons[name] = (signals[offered], taken[offered])

    rows = []
    for name, (offered, taken) in lessons.items():
        others = [lesson for other, lesson in lessons.items() if other[:5] != name[:5]]
        scores = (offered @ fit(others), offered[:, names.index("commander play")])
        rows.append([name, *(f"{average_precision_score(taken, s):.3f}" for s in scores)])
    print_table(["Cube", "Fit without it", "EDHREC rank"], rows, "Average precision")
    for name, weight in zip(names, fit(list(lessons.values())), strict=True):
        say(f'    "{name}": {weight:.2f},')


def fit(lessons):
    signals = np.vstack([offered for offered, _ in lessons])
    spread = signals.std(axis=0) + 1e-9
    # Each cube has an intercept of its own, since they choose from pools of different sizes.
    which = np.repeat(np.eye(len(lessons)) * 10, [len(taken) for _, taken in lessons], axis=0)
    model = LogisticRegression(C=0.02, max_iter=500).fit(
        np.hstack([(signals - signals.mean(axis=0)) / spread, which]),
        np.concatenate([taken for _, taken in lessons]),
    )
    weights = model.coef_[0, : len(spread)] / spread
    # Six cubes are few. Leaning on Commander play, the first signal, does better on unseen ones.
    weights[0] += 0.5
    return weights


if __name__ == "__main__":
    main()
