"""The built site and Chromium. Tests that use them are skipped where either cannot be had."""

import shutil
from contextlib import ExitStack

import pytest

from tests.site.visiting import Visitor, served
from trilude.core.control import Control
from trilude.core.errors import TriludeError
from trilude.site import toolchain

#: Another name for our own server. A browser trusts 127.0.0.1 as it does HTTPS, but not this.
_PLAIN_HOST = "school.test"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site, in a folder below the one that is served, as on GitHub Pages."""
    pytest.importorskip("playwright")
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    try:
        toolchain.require_tools()
    except TriludeError as error:
        pytest.skip(str(error))
    from trilude.site.build import build

    folder = tmp_path_factory.mktemp("host") / "games"
    build(folder, Control())
    return folder


@pytest.fixture(scope="module")
def browser(built):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {_PLAIN_HOST} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules])


@pytest.fixture
def arrive(built, browser):
    """Makes visitors, each with a browser profile of their own."""
    with ExitStack() as stack:
        address = stack.enter_context(served(built))

        def arrive(secure=True, **options):
            at = address if secure else address.replace("127.0.0.1", _PLAIN_HOST)
            return stack.enter_context(Visitor(browser, **{"address": at, **options}))

        yield arrive


@pytest.fixture(params=["1280", "390-touch"])
def visitor(request, arrive):
    """A visitor at a desk in the dark, or on a phone in the light."""
    return arrive(phone=request.param != "1280")
