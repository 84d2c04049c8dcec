import os

import pytest
from hypothesis import settings

from learnloop.build.built import built_site
from learnloop.build.recipes import asset
from learnloop.data import assets

assets.provide(asset)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
# For a longer search: pytest --hypothesis-profile thorough
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    """The built site. With ONLY="dots line" in the environment, just those lessons."""
    return built_site(tuple(os.environ.get("ONLY", "").split()))
