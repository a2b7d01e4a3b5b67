"""What passes between pytest-xdist's controller and its workers, besides the reports."""

import tempfile
from pathlib import Path
from typing import Protocol

import pytest

from approxts.claims.catalogue import Catalogue, Collector

SCRATCH = pytest.StashKey[Path]()
# Each takes some 500 MB, and past this many the longest check sets the time.
MOST_USUAL_WORKERS = 8


class Node(Protocol):
    """A worker, as its controller sees it."""

    workerinput: dict[str, object]


class Worker:
    """The plugin in a worker. It takes the run's scratch folder, and reports what it collected."""

    def __init__(self, config: pytest.Config, collector: Collector) -> None:
        self.output = vars(config)["workeroutput"]
        self.collector = collector
        config.stash[SCRATCH] = Path(vars(config)["workerinput"]["approxts_scratch"])

    def pytest_collection_finish(self) -> None:
        """Leave the catalogue, or what was wrong with it, for the controller."""
        if self.collector.catalogue:
            self.output["approxts_catalogue"] = self.collector.catalogue.model_dump_json()
        self.output["approxts_mistake"] = self.collector.mistake


class Controller:
    """It gives each worker the run's scratch folder, and hears what they collected."""

    def __init__(self, config: pytest.Config, collector: Collector) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="approxts-")
        config.add_cleanup(scratch.cleanup)
        self.collector = collector
        self.scratch = Path(scratch.name)
        config.stash[SCRATCH] = self.scratch

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Node) -> None:
        """Tell a new worker where the scratch folder is."""
        node.workerinput["approxts_scratch"] = str(self.scratch)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Node) -> None:
        """Take what a finished worker collected. One that crashed has left nothing."""
        output = getattr(node, "workeroutput", {})
        if "approxts_catalogue" in output:
            self.collector.catalogue = Catalogue.model_validate_json(output["approxts_catalogue"])
        if output.get("approxts_mistake"):
            self.collector.mistake = output["approxts_mistake"]
