"""Many simulated players at once: what each still lacks, and what opening a pack does to that."""

import numpy as np

from bot.cost.owning import PLAYSET
from bot.cost.packs import COMMON, MYTHIC, RARE, UNCOMMON
from bot.cost.tables import GUIDE_BITS, ROLL, UNSURE, Array, Tables

_PICK_BITS = 20  # a roll's low bits pick the card within a protected pool
_ONE = np.int16(1)


class Players:
    """Arrays of two dimensions are indexed flat where speed matters: it is several times faster."""

    def __init__(self, tables: Tables, count: int, seed: np.random.SeedSequence) -> None:
        self.tables, self.count = tables, count
        goal = tables.goal
        # A player's nth pack has the same luck under any rules, so that results compare closely.
        self._luck, self._golden_luck = (np.random.SFC64(child) for child in seed.spawn(2))
        self._everyone = np.arange(count)
        self.bought = 0

        self.missing = np.tile(tables.copies, (count, 1))
        to_craft = np.bincount(tables.rarity, tables.copies, MYTHIC + 1) - goal.wildcards
        # Missing copies less wildcards, as [rarity, player]. The deck is done when none is above 0.
        self.short = np.tile(to_craft.astype(np.int16)[:, None], count)
        self.wanted = np.tile(tables.group_cards.astype(np.float32), (count, 1))
        self.opened = np.zeros((count, tables.idle + 1), np.int16)
        self.goldens = np.zeros(count, np.intp)
        # The pack in which a card that lacked n + 1 copies was opened, as [player, card, n].
        self.found_at = np.full((*self.missing.shape, PLAYSET), np.iinfo(np.int16).max, np.int16)

        self._stock = np.tile(tables.stock, count)
        self._pool_size = np.tile(tables.pool_size, (count, 1))
        self._toward_golden = np.zeros(count, np.int16)
        self._vault = np.zeros(count, np.float32)
        self._marks = np.empty(max(self.missing.size, self._pool_size.size), np.int32)
        self._slot_rows = np.arange(tables.slots, dtype=np.int32)[:, None] << GUIDE_BITS

    def hit_chances(self, who: Array) -> Array:
        """That a card from a group's pool is one of the group still missing, as [group, player]."""
        sizes = self._pool_size.take(who, 0).take(self.tables.group_pool, 1)
        chances: Array = self.wanted.take(who, 0) / np.maximum(sizes, 1)
        return chances.T

    def open(self, packs: Array) -> tuple[Array, Array]:
        """Each player buys and opens one pack. Returns who completed a card, and which."""
        tables = self.tables
        self.bought += 1
        rolls = _rolls(self._luck, tables.slots, self.count)
        self._collect_wildcards(rolls)
        self._count_pack(packs)

        first_rows = (packs * (tables.slots << GUIDE_BITS)).astype(np.int32)
        who, outcomes, used = self._look(first_rows + self._slot_rows, rolls)
        if tables.goal.golden and (lucky := self._earn_golden(packs)).size:
            cards = len(tables.goal.golden)
            rows = np.arange(tables.golden_row, tables.golden_row + cards, dtype=np.int32)
            rolls = _rolls(self._golden_luck, cards, len(lucky))
            place, more, more_used = self._look(rows[:, None] << GUIDE_BITS, rolls)
            who = np.concatenate([who, lucky[place]])
            outcomes, used = np.concatenate([outcomes, more]), np.concatenate([used, more_used])

        pooled = (outcomes >= tables.first_pool).nonzero()[0]
        outcomes[pooled] = self._draw_protected(
            who.take(pooled), outcomes.take(pooled) - tables.first_pool, used.take(pooled)
        )
        return self._keep(who * tables.first_pool + outcomes)

    def _collect_wildcards(self, rolls: Array) -> None:
        """A slot's highest rolls are its wildcards; `Tables` gives the lowest to wanted cards."""
        booster = self.tables.goal.arena.booster
        common, uncommon, rare, mythic = (ROLL / one_in for one_in in booster.wildcard_one_in)
        self.short[COMMON] -= rolls[0] >= round(ROLL - common)
        self.short[UNCOMMON] -= rolls[booster.commons] >= round(ROLL - uncommon)
        is_mythic = rolls[-1] >= round(ROLL - mythic)
        self.short[MYTHIC] -= is_mythic
        self.short[RARE] -= (rolls[-1] >= round(ROLL - mythic - rare)) ^ is_mythic

    def _count_pack(self, packs: Array) -> None:
        """Advance the wildcard tracks and the Vault."""
        tables = self.tables
        if tables.goal.golden:
            self.short -= tables.track.take(self.goldens + self.bought, 1)
        else:
            self.short -= tables.track[:, self.bought, None]
        opened = self.opened.ravel()
        at = self._everyone * (tables.idle + 1) + packs
        before = opened.take(at)
        opened[at] = before + _ONE
        if tables.vault is not None:
            vault = tables.goal.arena.vault
            self._vault += tables.vault.take(packs * tables.vault.shape[1] + before)
            if (full := (self._vault >= vault.opens_at).nonzero()[0]).size:
                self._vault[full] -= vault.opens_at
                self.short[:, full] -= np.array(vault.wildcards, np.int16)[:, None]

    def _earn_golden(self, packs: Array) -> Array:
        self._toward_golden += self.tables.standard.take(packs)
        lucky: Array = (self._toward_golden == self.tables.goal.arena.golden.every).nonzero()[0]
        self._toward_golden[lucky] = 0
        self.goldens[lucky] += 1
        self.short[:, lucky] -= self.tables.track.take(self.goldens[lucky] + self.bought, 1)
        return lucky

    def _look(self, rows: Array, rolls: Array) -> tuple[Array, Array, Array]:
        """The slots that may hold a wanted card: each one's column, outcome and roll."""
        tables = self.tables
        cells = (rolls >> (32 - GUIDE_BITS)).view(np.int32)
        cells += rows
        outcomes = tables.guide.take(cells.ravel())
        at = (outcomes != 0).nonzero()[0]
        outcomes, used = outcomes.take(at), rolls.take(at)
        unsure = (outcomes == UNSURE).nonzero()[0]
        row = (cells.take(at[unsure]) >> GUIDE_BITS).astype(np.int64)
        outcomes[unsure] = tables.outcomes[
            tables.ends.searchsorted(row * ROLL + used[unsure], "right")
        ]
        columns = rolls.shape[1]
        return at - at // columns * columns, outcomes, used

    def _draw_protected(self, who: Array, pools: Array, rolls: Array) -> Array:
        """Draw from the cards that a player has fewer than four of, and return their numbers."""
        tables, stock, sizes = self.tables, self._stock, self._pool_size.ravel()
        keys = who * len(tables.pool_size) + pools
        starts = who * len(tables.stock) + tables.pool_start.take(pools)
        picks = (rolls & (2**_PICK_BITS - 1)).astype(np.intp)
        cards = np.zeros(len(keys), np.int16)
        for turn in self._turns(keys):
            now = turn[sizes.take(keys.take(turn)) > 0]  # a finished pool pays gems instead
            key, start = keys.take(now), starts.take(now)
            size = sizes.take(key)
            at = start + (picks.take(now) * size >> _PICK_BITS)
            entries = stock.take(at)
            cards[now] = entries // PLAYSET
            stock[at] = entries - 1
            # After a card's fourth copy, the pool's last card moves into its place.
            fourth = (entries & (PLAYSET - 1) == 0).nonzero()[0]
            left = size[fourth] - _ONE
            stock[at[fourth]] = stock[start[fourth] + left]
            sizes[key[fourth]] = left
        return cards

    def _keep(self, keys: Array) -> tuple[Array, Array]:
        """Add opened cards, given as flat indexes of `missing`, to the collections."""
        tables, missing = self.tables, self.missing.ravel()
        keys = keys[missing.take(keys) > 0]
        lacked = np.zeros(len(keys), np.int8)
        for turn in self._turns(keys):
            key = keys.take(turn)
            lacked[turn] = before = missing.take(key)
            missing[key] = np.maximum(before - 1, 0)
        keys, lacked = keys[lacked > 0], lacked[lacked > 0]
        self.found_at.ravel()[keys * PLAYSET + lacked - 1] = self.bought
        who, cards = np.divmod(keys, tables.first_pool)
        np.subtract.at(self.short.ravel(), tables.rarity[cards] * self.count + who, _ONE)
        who, cards = who[lacked == 1], cards[lacked == 1]
        groups = tables.card_groups[cards] + who[:, None] * len(tables.group_cards)
        np.subtract.at(self.wanted.ravel(), groups.ravel(), np.float32(1))
        return who, cards

    def _turns(self, keys: Array) -> list[Array]:
        """Split the places of `keys` so that no key comes twice in a turn. One turn is usual."""
        turns: list[Array] = []
        places = np.arange(len(keys))
        while places.size:
            self._marks[keys] = places
            alone = self._marks.take(keys) == places
            if alone.all():
                return [*turns, places]
            turns.append(places[alone])
            places, keys = places[~alone], keys[~alone]
        return turns


def _rolls(luck: np.random.BitGenerator, rows: int, columns: int) -> Array:
    size = rows * columns
    return luck.random_raw((size + 1) // 2).view(np.uint32)[:size].reshape(rows, columns)
