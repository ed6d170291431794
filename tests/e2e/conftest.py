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


@pytest.fixture(scope="module")
def window(browser):
    """It is left blank, so that no page goes on playing under other tests."""
    yield browser
    browser.get("about:blank")


@pytest.fixture
def page(window, daemon, tmp_path):
    """The playground, yet to be opened. Its console must stay clear."""
    from playground import Playground
    playground = Playground(window, daemon.url, tmp_path)
    yield playground
    assert playground.faults() == []
