"""HTML for the first-run pages."""

import re
import secrets

import jinja2
from aiohttp import web
from markdown_it import MarkdownIt
from markupsafe import Markup

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot.service.setup"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable("table")  # as GitHub renders a comment
_ALERT = re.compile(r"<blockquote>\n<p>\[!([A-Z]+)\]<br />")  # GitHub's addition to Markdown


def page(name: str, *, status: int = 200, **values: object) -> web.Response:
    nonce = secrets.token_urlsafe()
    policy = f"default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; img-src data:"
    return web.Response(
        text=_TEMPLATES.get_template(f"{name}.html").render(nonce=nonce, **values),
        status=status,
        content_type="text/html",
        headers={
            "Content-Security-Policy": f"{policy}; base-uri 'none'; frame-ancestors 'none'",
            "Referrer-Policy": "strict-origin",  # the address holds the token
            "Cache-Control": "no-store",
        },
    )


def notice(status: int, title: str, text: str) -> web.Response:
    return page("notice", status=status, title=title, text=text)


def comment_html(markdown: str) -> Markup:
    """The bot's comments hold HTML of its own, and never a person's text unescaped."""
    return Markup(_ALERT.sub(_titled_alert, _MARKDOWN.render(markdown)))


def _titled_alert(alert: re.Match[str]) -> str:
    return f'<blockquote class="{alert[1].lower()}">\n<p><strong>{alert[1].capitalize()}</strong><br />'


def example_report() -> str:
    return _TEMPLATES.get_template("example.txt").render()
