import pytest


@pytest.fixture(params=["sqlite", "redis"])
def nodes(request):
    """The first and the last: one server on SQLite, or two on Redis."""
    if request.param == "sqlite":
        return [request.getfixturevalue("server")] * 2
    return request.getfixturevalue("two_nodes").nodes
