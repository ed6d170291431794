import pytest

import service


@pytest.fixture(scope="session")
def daemon():
    """One daemon for all the tests that leave it as they found it."""
    with service.running("--workers", 2) as shared:
        yield shared


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    from playground import chromium  # Selenium takes a while to load.
    with chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def page(browser, daemon, tmp_path):
    """The playground, yet to be opened. Its console must stay clear."""
    from playground import Playground
    playground = Playground(browser, daemon.url, tmp_path)
    yield playground
    browser.get("about:blank")
    assert playground.faults() == []
