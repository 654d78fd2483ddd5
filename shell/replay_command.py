"""`blockwright replay`: its options. The work is imported only when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option


def replay(
    source: Annotated[Path, Argument(metavar="DIR", help="A data folder, or a --report file.")],
    task: Annotated[int | None, Option(metavar="N", min=1, help="Only this task.")] = None,
    kind: Annotated[
        list[str] | None,
        Option(
            metavar="KIND,...",
            help="Only these: task, step, event, chat, call, link, log; "
            "or the details reply, work, memory, delivery; or all.",
        ),
    ] = None,
    since: Annotated[int, Option("--from", metavar="TICK", min=0, help="Begin here.")] = 0,
    until: Annotated[
        int | None, Option(metavar="TICK", min=0, help="End here, and show the state then.")
    ] = None,
    at: Annotated[
        int | None, Option(metavar="TICK", min=0, help="Show only the state at this tick.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a line.")] = False,
    verify: Annotated[
        bool,
        Option("--verify", help="Decide again from the trace; exit 1 on divergence or damage."),
    ] = False,
    snapshot: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Save the world for the offline kit: at --at or --until, "
            "else where --task was accepted, else at the end.",
        ),
    ] = None,
    radius: Annotated[
        int | None,
        Option(metavar="CHUNKS", min=0, max=64, help="Keep only this much around the body."),
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Save the stretch of --task for a bug report.")
    ] = None,
    keep_chat: Annotated[
        bool, Option("--keep-chat", help="Leave other people's chat in the report.")
    ] = False,
    skills: Annotated[
        list[str] | None, Option(metavar="MODULE", help="Load your own skills from this module.")
    ] = None,
) -> None:
    """Read a journal: its timeline, its state at a tick, or whether it replays the same."""
    from blockwright.shell.replaying import Request, run_replay

    request = Request(
        source=source,
        task=task,
        kinds=[name for names in kind or () for name in names.split(",")],
        since=since,
        until=until,
        at=at,
        as_json=as_json,
        verify=verify,
        snapshot=snapshot,
        radius=radius,
        report=report,
        keep_chat=keep_chat,
        skills=skills or [],
    )
    raise Exit(0 if run_replay(request) else 1)
