"""Takes Markdown and HTML off text, and leaves its lines where they were."""

import html
import re

_EMBED = re.compile(r"!\[\[[^\[\]\n]{1,200}\]\]|!\[[^\[\]\n]{0,200}\]\([^()\n]{1,300}\)")
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]")
# `6 [13](in mail)` is an armour class, not a link.
_LINK = re.compile(r"\[([^\d\[\]\n][^\[\]\n]{0,200})\]\([^()\s]{1,300}\)")
_TAG = re.compile(r"</?(?:br|p|b|i|em|strong|div|span|li|ul)\b[^<>\n]{0,200}>", re.IGNORECASE)
# The stars of `HD 2**` follow a digit, so they open nothing.
_EMPHASIS = re.compile(r"(?<![\w*)½])(\*{1,3}|_{1,3})(?=[\w#])([^*_\n]{1,200})\1")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}\d{0,2}|#\d{2,6});")
_ESCAPE = re.compile(r"\\([*\[\]#+.()-])")


def without_markup(text: str) -> str:
    text = _TAG.sub(" ", _EMBED.sub("", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    text = _LINK.sub(r"\1", _WIKILINK.sub(r"\1", text))
    return _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", text))
