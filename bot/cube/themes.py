"""Group cards into themes with K-means, and name the themes."""

import math
import warnings
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import svds

from bot.cube.index import Floats, Index, Rows

NO_THEME = "Good cards"

_TRIES = 8
_MOST_THEMES = 8
_CHANCE = 0.4  # a term must turn up this much more than chance to count for much


def lift(index: Index, rows: Rows) -> Floats:
    """For each term, the log of how much commoner it is among these cards than in the catalog."""
    seen = np.bincount(index.text[rows].indices, minlength=len(index.frequency))
    expected = len(rows) * index.frequency
    return np.asarray(np.log((seen + _CHANCE) / (expected + _CHANCE)), np.float32)


def marked(index: Index, rows: Rows) -> sparse.csr_array:
    """The cards' vectors, leaning on what sets the list apart and on what can name a theme."""
    weights = 0.3 + np.maximum(lift(index, rows), 0)
    weights[list(index.tags)] *= 2
    vectors = index.text[rows]
    vectors.data = vectors.data * weights[vectors.indices]
    vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    return vectors


def principal(vectors: sparse.csr_array, dimensions: int) -> Floats:
    """Unit rows in the few directions along which the vectors differ most."""
    if vectors.shape[0] <= 150:
        values, axes = np.linalg.eigh((vectors @ vectors.T).toarray().astype(float))
        points = axes[:, -dimensions:] * np.sqrt(np.maximum(values[-dimensions:], 0))
    else:
        start = np.linspace(1, 2, min(vectors.shape))
        axes, values, _ = svds(vectors.astype(float), dimensions, v0=start)
        points = axes * values
    return np.asarray(points / (np.linalg.norm(points, axis=1, keepdims=True) + 1e-9))


def group(index: Index, rows: Rows, count: int | None, seed: int) -> Rows:
    """Each card's theme, numbered from the largest. Like cards can make for fewer than `count`."""
    count = min(count or min(round(math.sqrt(len(rows)) * 0.85), _MOST_THEMES), len(rows))
    if count <= 1:
        return np.zeros(len(rows), np.intp)
    points = principal(marked(index, rows), 3 * count // 2 + 2)
    count = min(count, len(np.unique(points.round(4), axis=0)))
    random = np.random.default_rng(seed)

    def attempt() -> tuple[float, Rows]:
        with warnings.catch_warnings(action="ignore"):  # of an empty cluster, which loses anyway
            centres, labels = kmeans2(points, count, minit="++", seed=random)
        return float(((points - centres[labels]) ** 2).sum()), labels

    _, labels = min((attempt() for _ in range(_TRIES)), key=lambda tried: tried[0])
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels]


def centroids(index: Index, rows: Rows, labels: Rows) -> Floats:
    """A unit column of term weights for each theme."""
    sums = index.text[rows].T @ np.eye(labels.max() + 1, dtype=np.float32)[labels]
    return np.asarray(sums / (np.linalg.norm(sums, axis=0) + 1e-9))


def typical_first(index: Index, rows: Rows) -> Rows:
    """The order that puts first the cards most like the others."""
    vectors = index.text[rows]
    return np.argsort(-(vectors @ vectors.sum(axis=0)).round(5), kind="stable")


def name_themes(
    index: Index, members: Sequence[Rows], filler: Sequence[Rows] | None = None
) -> list[str]:
    """A different name for each theme, from the mechanics and types that mark its cards out.

    A word must fit some of the members, and counts for more if it also fits the theme's filler.
    """
    columns = np.fromiter(index.tags, np.intp)
    has = [index.text[rows][:, columns].toarray() > 0 for rows in members]
    overall = np.vstack(has).mean(axis=0)
    names: list[str] = []
    used = np.zeros(len(columns), bool)
    for rows, mine, more in zip(members, has, filler or members, strict=True):
        share = mine.mean(axis=0)
        if len(more):
            share = (share + (share > 0) * index.text[more][:, columns].sign().mean(axis=0)) / 2
        usual = (overall * (len(has) > 1) + index.frequency[columns]) / 2
        merit = share * np.log((share + 0.02) / (usual + 0.02)) * np.where(used, 0.3, 1)
        words: list[str] = []
        if merit.max(initial=0) > 0:
            first = int(merit.argmax())
            # The second word should add something: "Food, sacrifice" but not "toxic, poison".
            both = (mine & mine[:, [first]]).sum(axis=0)
            rest = merit * (1 - both / np.maximum((mine | mine[:, [first]]).sum(axis=0), 1))
            chosen = [first, int(rest.argmax())][: 1 + (rest.max() > 0.15 * merit[first])]
            used[chosen] = True
            words = [index.tags[columns[each]] for each in chosen]
        name = ", ".join(words)
        name = name[:1].upper() + name[1:]
        if not name or name in names:
            name = f"Like {index.cards(rows[typical_first(index, rows)[:1]])[0].front_name}"
        names.append(name if name not in names else f"{name} {len(names) + 1}")
    return names
