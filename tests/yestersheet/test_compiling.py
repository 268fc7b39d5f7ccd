import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from rules.words import _
from yestersheet.templating import environment

TEXT = st.text("<>&'\"a가{} ")
VALUES = TEXT | TEXT.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(TEXT)
SOURCE = """
{% macro wrap(text, end=value) %}<p>{{ text }}{{ caller(end) if caller is defined }}</p>{% endmacro %}
{% set block %}<i>{{ value }}</i>{% endset %}
{{ value }} {{ "<" }} {{ "<" ~ value }} {{ block }} {{ wrap(value) ~ value }} {{ wrap(*[value], **{"end": 1}) }}
{% for each in [value] %}{% call(end) wrap(each) %}{{ end }}{{ loop.cycle("<", ">") }}{% endcall %}{% endfor %}
{% macro pair(one, other="<") %}{{ one }}{{ other if one }}{% endmacro %}{% macro rest() %}{{ varargs }}{% endmacro %}
{{ pair(value) }} {{ pair(1, value) }} {{ pair(other=value, one=0) }} {{ pair(value) ~ "<" }} {{ rest(value) }}
{% set facts = {"name": value, "items": 1} %}{{ facts.name }} {{ facts.items()|list }} {{ facts.other is defined }}
"""
OURS = environment(autoescape=True).from_string(SOURCE)
JINJAS = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(SOURCE)


@given(VALUES)
def test_it_writes_what_jinja_would(value):
    assert OURS.render(value=value) == JINJAS.render(value=value)


@pytest.mark.parametrize("slip", ["nothing", "{'a': 1}.b", "one()", "one(1, 2)"])
def test_a_slip_in_a_template_is_an_error(slip):
    source = "{% macro one(a) %}{{ a }}{% endmacro %}{{ " + slip + " }}"
    with pytest.raises((jinja2.UndefinedError, TypeError)):
        environment(autoescape=True).from_string(source).render()


@pytest.mark.parametrize(("name", "html"), [("<b>", "&lt;b&gt;"), (Markup("<b>"), "<b>"), (_("<"), "&lt;")])
def test_a_message_keeps_only_the_markup_of_its_values(name, html):
    template = environment(autoescape=True).from_string("{{ _('<i>{name}', name=name) }}")
    assert template.render(name=name) == f"&lt;i&gt;{html}"
