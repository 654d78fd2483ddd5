"""From settings to a runtime that holds its data folder."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import trio

from blockwright.journal.errors import FolderInUse, JournalError
from blockwright.journal.store import Store
from blockwright.shell.listing import users_skills
from blockwright.shell.problems import Occupied, Problem, say
from blockwright.shell.runtime.runtime import Runtime
from blockwright.shell.settings import LIVE, ON_JOINING, Settings, Sources
from blockwright.shell.warmup import Progress, say_progress

_LOOK_SECONDS = 0.25


@contextmanager
def opened(settings: Settings) -> Iterator[Runtime]:
    skills = users_skills(settings.skills)
    if settings.data.is_file():
        raise Problem(f"{settings.data} is a file. Give a folder as --data.")
    try:
        store = Store(settings.data)
    except FolderInUse as error:
        raise Occupied(str(error)) from None
    except JournalError as error:
        raise Problem(str(error)) from None
    with store:
        yield Runtime(settings, store, skills)


@asynccontextmanager
async def running(
    settings: Settings, sources: Sources | None = None, progress: Progress = say_progress
) -> AsyncIterator[Runtime]:
    """A runtime that has started. Errors come out bare, not wrapped in a group."""
    with opened(settings) as runtime:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(runtime.run, progress)
                if sources:
                    nursery.start_soon(follow_edits, sources, runtime)
                await runtime.started.wait()
                yield runtime
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            if len(group.exceptions) > 1:
                raise
            error = group.exceptions[0]
        else:
            return
        raise error


async def follow_edits(sources: Sources, runtime: Runtime) -> None:
    """Applies the settings file whenever it is saved. Never returns."""
    if sources.file is None:
        await trio.sleep_forever()
        return
    file, seen, applied = trio.Path(sources.file), None, None
    while True:
        await trio.sleep(_LOOK_SECONDS)
        try:
            content = await file.read_bytes()
        except OSError:
            content = None
        # An editor empties the file before it writes. Read then, it would lift every protection.
        if content == seen and content != applied:
            applied = content
            _apply(sources, runtime)
        seen = content


def _apply(sources: Sources, runtime: Runtime) -> None:
    try:
        edited = sources.load()
    except Problem as problem:
        runtime.settings_problem = str(problem)
        say(f"{problem}\nThe settings stay as they were.")
        return
    runtime.settings_problem = None
    changed = {key: value for key, value in edited if value != getattr(runtime.settings, key)}
    taken = {key: changed.pop(key) for key in (*LIVE, *ON_JOINING) if key in changed}
    if taken:
        runtime.configure(runtime.settings.model_copy(update=taken))
        say(f"Settings applied: {', '.join(taken)}.")
    if changed:
        say(f"These settings need a restart: {', '.join(changed)}.")
