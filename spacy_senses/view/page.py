"""The shell that every page shares, and its form for notebooks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def template(name: str) -> Template:
    """A template in this folder. Whatever it is given is escaped."""
    return _ENVIRONMENT.get_template(name)


def page(title: str, body: Iterable[str]) -> Iterator[str]:
    """Streams a whole page around `body`, which is HTML."""
    return template("page.html").generate(title=title, body=body)


@dataclass(frozen=True, repr=False)
class View:
    """Shows itself in a notebook. `str` gives a whole page."""

    title: str
    body: tuple[str, ...]

    def _repr_html_(self) -> str:
        return template("view.html").render(body=self.body)

    def __str__(self) -> str:
        return "".join(page(self.title, self.body))
