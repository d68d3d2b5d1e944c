import uuid

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def live(route: str, *args: object) -> SafeString:
    """The attributes of a real form that htmx sends without a reload."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(route, args=args))


@register.simple_tag
def one_use_token() -> SafeString:
    return format_html('<input type="hidden" name="token" value="{}">', uuid.uuid4())
