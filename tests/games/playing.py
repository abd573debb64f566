from generator.engine import simulation
from generator.games.targets import engine_of


def simulate(design, *settings, **options):
    return simulation.simulate(engine_of(design), design, *settings, **options)
