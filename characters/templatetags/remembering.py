"""`{% remembered key %}`: a part of a page that is rendered once for each revision of what it shows."""

import uuid

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import mark_safe

from characters.memory import Memory

register = template.Library()

PARTS: Memory[tuple[str, ...]] = Memory(room=16_000_000, size_of=lambda pieces: sum(map(len, pieces)))
_CSRF = mark_safe("<csrf>")
_ONE_USE = mark_safe("<one-use>")
"""These stand in for tokens. What a user wrote is escaped, so it cannot hold either."""


class Remembered(template.Node):
    def __init__(self, key: FilterExpression, nodelist: NodeList) -> None:
        self.key, self.nodelist = key, nodelist

    def render(self, context: template.Context) -> str:
        if not (key := self.key.resolve(context, ignore_failures=True)):
            return self.nodelist.render(context)
        if (pieces := PARTS.recall(key.subject, key.revisions)) is None:
            with context.push(csrf_token=_CSRF, one_use=_ONE_USE):
                pieces = tuple(self.nodelist.render(context).split(_ONE_USE))
            PARTS.keep(key.subject, key.revisions, pieces)
        page = "".join(f"{uuid.uuid4()}{piece}" if place else piece for place, piece in enumerate(pieces))
        return mark_safe(page.replace(_CSRF, str(context["csrf_token"])))


@register.tag
def remembered(parser: Parser, token: Token) -> Remembered:
    """Without a key, its content is rendered as usual."""
    nodelist = parser.parse(("endremembered",))
    parser.delete_first_token()
    return Remembered(parser.compile_filter(token.split_contents()[1]), nodelist)
