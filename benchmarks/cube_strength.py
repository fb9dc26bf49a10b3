"""Fit the weights in bot/cube/strength.py to real cubes: python -m benchmarks.cube_strength

Each cube's cards are set against those that its designer could have taken and did not. Each kind
of cube is also scored by a fit that never saw it, beside Commander popularity alone. That
fit also builds the cube again from 50 of its cards, for a recall that is not in-sample.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks.cube_peers import real_cubes
from bot.cli.terminal import print_table, say
from bot.config import Settings
from bot.cube import playable, roles, strength, text
from bot.cube.builder import build
from bot.cube.index import prepare
from bot.cube.model import CubeSettings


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

    index, precisions, recalls = prepare(catalogs.magic), {}, {}
    shipped = index.strength
    for name, (offered, taken) in lessons.items():
        weights = fit([lesson for other, lesson in lessons.items() if other[:5] != name[:5]])
        scores = (offered @ weights, offered[:, names.index("commander play")])
        precisions[name] = [average_precision_score(taken, each) for each in scores]
        index.strength = np.full(index.size, (signals @ weights).mean())
        index.strength[index.rows(cards)] = signals @ weights
        recalls[name] = [recall(catalogs.magic, cubes[name])]
        index.strength = shipped
        recalls[name].append(recall(catalogs.magic, cubes[name]))
    for title, beside, figures in (
        ("Average precision", "EDHREC rank", precisions),
        ("Exact recall from 50 cards", "Fit with it", recalls),
    ):
        figures["Mean"] = np.mean(list(figures.values()), axis=0)
        rows = [[name, *(f"{each:.3f}" for each in row)] for name, row in figures.items()]
        print_table(["Cube", "Fit without it", beside], rows, title)
    for name, weight in zip(names, fit(list(lessons.values())), strict=True):
        say(f'    "{name}": {weight:.2f},')


def recall(catalog, cube, draws=3):
    random, found = Random(0), []
    for _ in range(draws):
        picks = {card.name for card in random.sample(cube, 50)}
        built = set(build(catalog, picks, CubeSettings(size=540, power=1)).names)
        found += [card.name in built for card in cube if card.name not in picks]
    return np.mean(found)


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
