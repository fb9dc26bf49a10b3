"""Give picks their slots by optimal assignment."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from bot.cube.index import Floats
from bot.cube.model import CubeSettings

Slots = NDArray[np.intp]  # a row of `slot_codes` for each


def slot_costs(cards: Slots, slots: Slots, settings: CubeSettings) -> Floats:
    """What it costs to put each card in each slot."""

    def apart(column: int) -> NDArray[np.intp]:
        return np.asarray(np.abs(cards[:, column, None] - slots[None, :, column]))

    costs: Floats = settings.w_color * (apart(0) > 0).astype(float)
    costs += settings.w_type * (apart(1) > 0)
    costs += settings.w_cmc * apart(2)
    costs += settings.w_rarity * apart(3)
    return costs


def place(cards: Slots, merit: Floats, slots: Slots, settings: CubeSettings) -> dict[int, str]:
    """Why each pick that gets no slot is left out, by its place. `merit` only breaks ties."""
    costs = slot_costs(cards, slots, settings)
    limit = np.inf if settings.max_cost is None else settings.max_cost + 1e-9
    # Dearer than any rearrangement, so that as many picks as possible stay within the limit.
    barred = (costs.max(initial=0) + 1) * (len(slots) + 1)
    kept, taken = linear_sum_assignment(
        np.where(costs > limit, barred, costs - 1e-4 * merit[:, None])
    )
    placed = set(kept[costs[kept, taken] <= limit].tolist())
    reasons = {}
    for number, cheapest in enumerate(costs.min(axis=1)):
        if number in placed:
            continue
        if cheapest > limit:
            reasons[number] = f"its best slot costs {cheapest:g}, over max_cost {round(limit, 6):g}"
        elif len(placed) < len(slots):
            reasons[number] = "other picks took every slot that it fits within max_cost"
        else:
            reasons[number] = f"all {len(slots)} slots went to picks that fit at least as well"
    return reasons
