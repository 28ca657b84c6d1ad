import pytest


@pytest.fixture(params=["sqlite", "redis"])
def nodes(request):
    if request.param == "sqlite":
        return [request.getfixturevalue("server")]
    return request.getfixturevalue("two_nodes").nodes
