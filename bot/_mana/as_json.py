"""A deck's mana as `--json` gives it. Scripts rely on these keys."""

from bot._mana import colours_json
from bot._mana.colours_json import Json
from bot._mana.results import BuiltLands, LandSwap, ManaAdvice, ManaReport, SpellChance
from bot.odds.karsten import target


def report(result: ManaReport, advice: ManaAdvice | None = None) -> Json:
    # Karsten's model leaves out a spell that needs no colour, or that is never reached.
    exact = {(spell.name, spell.cost): spell.chance for spell in result.colours.spells}
    beyond = result.colours.out_of_reach

    def colours(each: SpellChance) -> float:
        spell = each.spell
        return float(exact.get((spell.name, spell.cost), spell.name not in beyond))

    cards = [
        _spell(each) | {"probability": colours(each), "target": float(target(each.spell.turn))}
        for each in sorted(result.spells, key=lambda each: (colours(each), each.spell.name))
    ]
    return colours_json.mana(result.colours) | {
        "cards": cards,
        "on_curve": result.mean.on_curve,
        "land_drops": [
            {"turn": turn, "probability": chance}
            for turn, chance in enumerate(result.land_drops, 1)
        ],
        "screw": result.screw,
        "flood": result.flood,
        "formula_lands": result.count.formula,
        "not_understood": dict(result.doubts),
        "no_mana": result.no_mana,
        "advice": [_swap(swap) for swap in advice.advised] if advice else [],
    }


def built(result: BuiltLands) -> Json:
    return {
        "lands": dict(result.lands),
        "format": result.format,
        "size": result.cards,
        "formula_lands": result.count.formula,
        "on_curve": result.mean,
        "before": result.before,
        "cards": [_spell(each) for each in result.worst],
        "rares": result.rares,
        "usd": result.usd,
        "list": result.text,
    }


def _spell(each: SpellChance) -> Json:
    spell, games = each.spell, each.games
    return {
        "name": spell.name,
        "copies": spell.copies,
        "cost": spell.cost.text,
        "turn": spell.turn,
        "on_curve": games.on_curve,
        "margin": games.margin,
        "late": {
            "lands": games.too_few_lands,
            "colors": games.wrong_colours,
            "tapped": games.tapped,
        },
    }


def _swap(swap: LandSwap) -> Json:
    return {
        "remove": dict(swap.out),
        "add": dict(swap.into),
        "spells": swap.spells,
        "gain": swap.gain,
        "margin": swap.margin,
        "cards": [{"name": m.name, "before": m.before, "after": m.after} for m in swap.moved],
    }
