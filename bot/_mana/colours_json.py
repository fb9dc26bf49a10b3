"""Karsten's figures as `--json` gives them. Scripts rely on these keys."""

from bot.odds.mana import CostSources, ManaBase, Need

Json = dict[str, object]


def cost(result: CostSources) -> Json:
    return {
        "sources": result.sources,
        "probability": float(result.curve[result.sources]),
        "target": float(result.target),
        "cost": result.cost.text,
        "turn": result.cost.value,
        "size": result.library.size,
        "lands": result.library.lands,
        "needs": [_need(need) for need in result.needs],
        "together": result.together and _need(result.together),
    }


def mana(result: ManaBase) -> Json:
    return {
        "size": result.library.size,
        "lands": result.library.lands,
        "sources": {colour.colours: colour.sources for colour in result.colours},
        "needed": {colour.colours: colour.needed for colour in result.colours},
        "short": {colour.colours: colour.short for colour in result.colours},
        "cards": [
            {
                "name": spell.name,
                "copies": spell.copies,
                "cost": spell.cost.text,
                "turn": spell.cost.value,
                "probability": float(spell.chance),
                "target": float(spell.target),
            }
            for spell in result.spells
        ],
        "land_colors": {land.name: land.colours for land in result.lands},
        "out_of_reach": result.out_of_reach,
        "unknown": result.unknown,
    }


def _need(need: Need) -> Json:
    return {"colors": need.colours, "symbols": need.pips, "sources": need.sources}
