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
    workerinput: dict[str, object]


class Worker:
    def __init__(self, config: pytest.Config, collector: Collector) -> None:
        self.output, self.collector = vars(config)["workeroutput"], collector
        config.stash[SCRATCH] = Path(vars(config)["workerinput"]["approxts_scratch"])

    def pytest_collection_finish(self) -> None:
        catalogue = self.collector.catalogue
        self.output["approxts"] = catalogue and catalogue.model_dump_json(), self.collector.mistake


class Controller:
    """It gives each worker the run's scratch folder, and hears what they collected."""

    def __init__(self, config: pytest.Config, collector: Collector) -> None:
        self.collector, scratch = collector, tempfile.TemporaryDirectory(prefix="approxts-")
        self.scratch = config.stash[SCRATCH] = Path(scratch.name)
        config.add_cleanup(scratch.cleanup)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Node) -> None:
        node.workerinput["approxts_scratch"] = str(self.scratch)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Node) -> None:
        output = getattr(node, "workeroutput", {})  # one that crashed has none
        catalogue, mistake = output.get("approxts", (None, None))
        if catalogue:
            self.collector.catalogue = Catalogue.model_validate_json(catalogue)
        self.collector.mistake = self.collector.mistake or mistake
