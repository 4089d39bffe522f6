"""What every form carries, and how a page reads a form that has been sent."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from warroom.engine.refusal import Refusal
from warroom.engine.text import number_in
from warroom.storage import tokens
from warroom.web.errors import status_of
from warroom.web.htmx import is_htmx

_HIDDEN_INPUTS = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="_key" value="{}">'
)


def hidden_inputs(request: HttpRequest) -> Markup:
    """Draws Django's CSRF token, and an idempotency key, which makes a form that is sent twice act once."""
    return _HIDDEN_INPUTS.format(get_token(request), tokens.fresh())


def inputs_of(request: HttpRequest) -> dict[str, str]:
    """Gives what the person filled in. Inputs whose names start with an underscore are the form's own."""
    return {
        name: str(value)
        for name, value in request.POST.items()
        if not name.startswith("_") and name != "csrfmiddlewaretoken"
    }


def declared_length(request: HttpRequest) -> int:
    """Gives the length that the sender claims for the body. A claim that cannot be read is over every limit."""
    return number_in(request.META.get("CONTENT_LENGTH") or "0", 10**10)


def idempotency_key(request: HttpRequest, form_name: str) -> str:
    """Gives the key of one form. All the forms of a page carry the same, so the form's name is added."""
    page_key = request.POST.get("_key", "")
    return f"{page_key} {form_name}" if page_key else ""


@dataclass
class Attempt:
    """Catches a refusal in a `with` block, so that the page can draw its form again with the refusal in it.

    A refusal of an htmx request is not caught: that form is still on the screen, and needs only the sentence.
    """

    request: HttpRequest
    refusal: Refusal | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal) and not is_htmx(self.request):
            self.refusal = error
            return True
        return False

    @property
    def status(self) -> int:
        return status_of(self.refusal) if self.refusal else 200
