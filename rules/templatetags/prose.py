"""Users' Markdown, which may format text but never add markup or load anything."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 100}).disable(
    # A reference definition ("[Boss]: Marla") would vanish from the text.
    ["image", "reference"]
)


@register.filter
def markdown(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        # The text stands under one of the page's own second-level headings.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
