"""Each request states its own properties, and what it states can be acted on."""

import inspect
from dataclasses import dataclass, fields, is_dataclass

import pytest

from bot.service.requests.request import Request, Scope, Secrecy
from bot.service.requests.trust import WAITING
from bot.service.services import Services  # noqa: F401 - it imports every request

PROPERTIES = {
    "action": "Dance",
    "scope": Scope.FIGHT,
    "secrecy": Secrecy.NEVER,
    "the_hidden": None,
    "waits_as": None,
}


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


REQUESTS = [kind for kind in descendants(Request) if is_dataclass(kind)]


def made(properties):
    return dataclass(type("Dance", (Request,), properties | {"resolve": None}))()


@pytest.mark.parametrize("forgotten", PROPERTIES)
def test_a_request_that_forgets_a_property_cannot_be_made(forgotten):
    assert made(PROPERTIES).action == "Dance"
    with pytest.raises(TypeError, match=forgotten):
        made({name: value for name, value in PROPERTIES.items() if name != forgotten})


def test_every_request_states_them_all():
    assert len(REQUESTS) > len(WAITING)
    assert [kind for kind in REQUESTS if inspect.isabstract(kind)] == []


def test_the_option_that_names_the_hidden_is_one_of_the_requests():
    reaching = [kind for kind in REQUESTS if kind.the_hidden]
    assert reaching
    for kind in reaching:
        assert kind.the_hidden.option in {field.name for field in fields(kind)}, kind


def test_every_request_that_can_wait_for_the_gm_can_be_read_back():
    """If this fails, add the request to the union `Waiting`, and record the schema."""
    assert {kind.waits_as for kind in REQUESTS} - {None} == WAITING.keys()
