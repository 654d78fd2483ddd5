"""Results that are too long for one reply."""

from blockwright.core.base.limits import RESULT_CHARACTERS
from blockwright.core.tools.tool import Context, Refusal

# What a page leaves free for the lines that follow any result.
GREETING_CHARACTERS, URGENT_CHARACTERS = 600, 2400
_FOOTER_CHARACTERS = 100
PAGE_CHARACTERS = RESULT_CHARACTERS - GREETING_CHARACTERS - URGENT_CHARACTERS - _FOOTER_CHARACTERS


def keep_pages(context: Context, text: str) -> None:
    """Cuts at line ends where it can."""
    pages = []
    while len(text) > PAGE_CHARACTERS:
        cut = text.rfind("\n", PAGE_CHARACTERS // 2, PAGE_CHARACTERS) + 1 or PAGE_CHARACTERS
        pages.append(text[:cut].rstrip("\n"))
        text = text[cut:]
    context.set_desk(pages=(*pages, text))


def page(context: Context, number: int) -> str:
    pages = context.agent.state.desk.pages
    if number > len(pages):
        raise Refusal("NOT_FOUND", "page.none", page=number, pages=len(pages))
    key = "page.last" if number == len(pages) else "page.more"
    footer = context.words.say(key, page=number, pages=len(pages), next=number + 1)
    return f"{pages[number - 1]}\n{footer}"
