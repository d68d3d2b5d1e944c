"""Showing the engine's results."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import count
from typing import Any

from django import template
from django.utils.safestring import SafeString

from rules.engine import values
from rules.engine.advancement import Currency
from rules.engine.options import Option
from rules.engine.values import Value

register = template.Library()
register.filter("signed", values.signed)


@register.filter
def number(amount: int) -> str:
    return str(amount).replace("-", "−")


@register.filter
def unit(currency: Currency, amount: int) -> str:
    return currency.unit(amount)


@register.filter
def at(mapping: Mapping[str, Any], key: str) -> Any:
    """Look up a key that a template cannot spell, such as `drive.total`."""
    return mapping.get(key)


@register.filter
def upto(amount: int) -> range:
    return range(1, amount + 1)


@register.filter
def selectable(options: Iterable[Option]) -> list[Option]:
    return [option for option in options if option.listed and not option.naming]


@register.simple_tag(takes_context=True)
def explained(context: template.Context, value: Value, signed: bool = False, text: str = "") -> SafeString:
    """A number that opens to show its sum. Built by hand, not in a template, since a sheet has a hundred."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    serial = next(context.get("sums") or whole_page.setdefault("sums", count(1)))
    shown = text or (values.signed(value.amount) if signed else number(value.amount))
    label, shown = escape(value.label), escape(shown)
    return SafeString(
        f'<button type="button" class="number" popovertarget="sum-{serial}" aria-label="{label}: {shown}">{shown}'
        f'</button><div class="sum" id="sum-{serial}" popover>{_explanation(value)}</div>'
    )


@lru_cache(maxsize=2048)  # A value is immutable, and most recur from one page to the next.
def _explanation(value: Value) -> str:
    return _line(value) + (_terms(value) or "<small>Nothing adds to this yet.</small>")


def _line(value: Value) -> str:
    aside = value.set_aside or (value.operation if value.terms else "")
    opening = '<p class="set-aside">' if value.set_aside else "<p>"
    small = f" <small>{escape(aside)}</small>" if aside else ""
    return f"{opening}<span>{escape(value.label)}{small}</span><b>{number(value.amount)}</b></p>"


def _terms(value: Value) -> str:
    if not value.terms or value.set_aside:
        return ""
    return f"<ul>{''.join(f'<li>{_line(term)}{_terms(term)}</li>' for term in value.terms)}</ul>"
