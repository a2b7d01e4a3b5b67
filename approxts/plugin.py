"""The pytest plugin, for `-p approxts.plugin` or a conftest's `pytest_plugins`.

It is the claims machinery, which knows no bandits, and the evidence that our simulator gives.
"""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from approxts.simulation.evidence import SimulatedBandits

pytest_plugins = ["approxts.claims.plugin"]


@pytest.fixture
def simulated(request: pytest.FixtureRequest) -> "SimulatedBandits":
    """Monte Carlo evidence. The simulator is imported only for a check that takes this."""
    from approxts.claims.plugin import settings_of
    from approxts.simulation.evidence import SimulatedBandits

    return SimulatedBandits(settings_of(request))
