"""What becomes of a template's line breaks and indentation."""

import jinja2
import pytest

from warroom.web.indentation import WithoutIndentation

ENVIRONMENT = jinja2.Environment(extensions=[WithoutIndentation], undefined=jinja2.StrictUndefined)


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("<p>\n    One\n\n    two\n</p>", "<p> One two </p>"),
        ("{% if true %}One{% endif %}\n  {% if true %}two{% endif %}", "One two"),
        ("<p>\n  {# Why. #}\n  {% if false %}\n    One\n  {% endif %}\n</p>", "<p> </p>"),
        ("{% macro word() %}\n  One\n{%- endmacro %}[{{ word() }}]", "[One]"),
        ("{%\n  set word = 'One'\n%}\n{{ word }}", "One"),
    ],
)
def test_a_line_break_is_one_space_and_a_lone_statement_is_nothing(source, sent):
    assert ENVIRONMENT.from_string(source).render() == sent


def test_a_value_keeps_its_own_line_breaks():
    typed = "One\n\n  two"
    template = ENVIRONMENT.from_string("<textarea>{{ typed }}</textarea>")
    assert template.render(typed=typed) == f"<textarea>{typed}</textarea>"


def test_an_error_names_its_own_line():
    with pytest.raises(jinja2.TemplateSyntaxError) as error:
        ENVIRONMENT.from_string("{% if true %}\n  One\n\n  {{ 1 + }}\n{% endif %}")
    assert error.value.lineno == 4
