import pytest

from tests.embed.built import built_site


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    with built_site(tmp_path_factory.mktemp("built")) as site:
        yield site
