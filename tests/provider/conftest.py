from functools import partial

import pytest

from tests.provider.widgets import Outcome


@pytest.fixture
def explain(tmp_path):
    return partial(Outcome, tmp_path)
