"""What goes in our cube?

Light modules, which need no numpy and so suit the gateway:

    model         CubeSettings, Restrictions, Cube and its parts, Replacement, Analysis
    shape         section(card), kind(card), shape_of(cards)
    templates     room(catalog, settings), template_shape(catalog, settings),
                  find_template(catalog, text), template_sets(catalog)
    restrictions  refusal(card, restrictions)
    edits         changed(cube, adds, cuts), card_in(cube, name, catalog)
    reports       the jobs behind the commands

Heavy modules, to import inside a job:

    builder       build(catalog, picks, settings, cuts) -> Cube
    advice        replacements(catalog, cube, name), pair_cuts(catalog, cube, adds),
                  restore_shape(catalog, before, after)
    analysis      analyze(catalog, names), adopt(catalog, names, settings) -> Cube
    index         prepare(catalog), which makes the first build quick
    neural        embed(catalog, model, on_progress), for the `neural` extra

The private packages follow the steps: `_knowledge` is what is known about cards, `_building`
makes a cube, and `_curating` improves and words one.

Cards go in by name. The heavy functions take `model=Settings.embedding_model`, and blend its
vectors in only if `embed` has finished for this catalog.
"""
