"""The cube jobs that end in a chart."""

from dataclasses import replace

from bot.charts.chart import Chart
from bot.cube.reports import Study
from bot.cube.shape import Shape


def chart_shape(shape: Shape, wanted: Shape, template: str) -> Chart:
    from bot.charts.cube import draw_shape

    return draw_shape(shape, wanted, template)


def chart_study(study: Study) -> Study:
    from bot.charts.cube import draw_map, draw_shape

    shape = draw_shape(study.shape, study.wanted, study.template, rarity=True)
    return replace(study, charts=(shape, draw_map(study.analysis)))
