"""The forms of `/explain`. Each file here defines one, and nothing else lists them."""

from importlib import import_module
from pkgutil import iter_modules

from bot.triage.conversation import Corrections
from bot.triage.forms.form import Form, Order
from bot.triage.markup import code, template_of

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

FORMS = sorted((form() for form in Form.__subclasses__()), key=lambda form: form.position)
_NOTICES = {name: text for form in FORMS for name, text in form.notices.items()}
_HELP = "| Command | Does |\n|---|---|\n" + "\n".join(f"| {form.usage} | {form.does} |" for form in FORMS)


def form_of(order: Order) -> Form:
    return next(form for form in reversed(FORMS) if form.matches(order))


def notice_text(said: Corrections) -> str:
    notice = _NOTICES.get(said.notice or "")
    return template_of(notice).render(help=_HELP, offered=", ".join(map(code, said.nearest_rules))) if notice else ""
