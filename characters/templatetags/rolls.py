from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from rules.engine import odds
from rules.engine.problems import sentence

register = template.Library()
register.filter("percent", odds.percent)
register.filter("sentence", sentence)


@register.simple_tag(takes_context=True)
def roll(context: template.Context, key: str, label: str) -> str:
    """`label`, as a link that rolls the check `key` if the viewer may."""
    character = context["character"]
    if character.is_draft or not character.can["edit"]:
        return label
    whole_page = context.render_context.dicts[0]
    if "check" not in whole_page:  # Once, since a sheet has a hundred.
        whole_page["check"] = reverse("characters:check", args=[character.pk])
    return format_html('<a class="roll" href="{}?{}">{}</a>', whole_page["check"], urlencode({"key": key}), label)


@register.filter
def heights(chances: odds.Odds) -> list[tuple[odds.Bar, int]]:
    """Each bar, and its height out of 100. Whatever can happen at all shows."""
    tallest = max(bar.chance for bar in chances.bars)
    return [(bar, max(round(100 * bar.chance / tallest), 2 * (bar.chance > 0))) for bar in chances.bars]
