"""One side's chances under each style, with the other side as it is."""

from chase.engine.referee import Referee
from chase.odds.forecast import Forecaster
from chase.odds.progress import ProgressMeter
from chase.odds.results import ROUGH, SAMPLES, Escape, Forecast, Progress, is_crowd, quick_styles
from chase.scenario.model import Side, Style


def survey(
    referee: Referee, side: Side, styles: list[Style], progress: Progress | None = None
) -> tuple[Forecast, dict[Style, Escape]]:
    """The forecast from the start, and the odds if all of one side took each of these styles.

    In a crowd, the other styles are sampled only roughly.
    """
    start, meter, runners = (
        referee.start().chase,
        ProgressMeter(progress),
        referee.scenario.on(side),
    )
    samples = ROUGH if is_crowd(referee.scenario) else SAMPLES
    others = [s for s in styles if any(referee.runners[r].style is not s for r in runners)]
    with meter.part(1 / (1 + len(others))):
        forecast = (own := Forecaster(referee)).forecast(start, meter.tick)
    by_style = dict.fromkeys(styles, forecast.escape)
    for done, style in enumerate(others):
        with meter.part(1 / (len(others) - done)):
            forecaster = own.restyled(
                quick_styles(referee.scenario, samples) | dict.fromkeys(runners, style)
            )
            by_style[style] = forecaster.escape(start, meter.tick, samples)
    return forecast, by_style
