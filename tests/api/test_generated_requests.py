"""schemathesis against the API's own description. FUZZ_EXAMPLES asks for more than the few that are quick."""

import os

import pytest
from django.core import signals
from django.core.cache import cache
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.stored import Stored
from warroom.engine.state import GAMESMASTER
from warroom.storage import seats

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "5"))


@pytest.fixture
def application():
    """As with Django's own test client, the test's connection must outlast each request."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.django_db
def test_no_request_is_a_server_error(application):
    import schemathesis

    stored, host, statuses = Stored.demo(turns=1), seats.new_host_token(), set()
    held = [seats.issue(stored.id, seat) for seat in (GAMESMASTER, "p1")]
    real = {"id": stored.id, "code": stored.row.join_code, "which": "club", "file": "ledger.csv", "kind": "scores"}
    operations = [
        each.ok() for each in schemathesis.openapi.from_wsgi("/api/openapi.json", application).get_all_operations()
    ]
    # The campaign is archived and deleted last.
    for operation in sorted(operations, key=lambda each: ("hosted" in each.path, each.method == "delete")):

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(st.one_of(map(operation.as_strategy, schemathesis.GenerationMode)), st.sampled_from(held), st.booleans())
        def send(case, token, is_real):
            cache.clear()
            if isinstance(named := case.path_parameters, dict):
                named.update({name: real[name] for name in real if name in named and (is_real or name == "id")})
            answer = case.call(headers={"Authorization": f"Bearer {token if 'campaigns/' in case.path else host}"})
            statuses.add(answer.status_code)
            assert answer.status_code < 500

        send()
    assert statuses >= {200, 403, 404, 422}
