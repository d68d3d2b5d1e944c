from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def roll(context: template.Context, key: str, label: str) -> SafeString:
    """`label`, as a link that rolls the check `key` if the viewer may."""
    return template.Template("{{ label }}").render(template.Context({"label": label}))
