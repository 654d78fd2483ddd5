"""The agent from start to stop: it warms up, plays, and begins again after a failed write."""

import traceback
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import trio

from blockwright.core.agent.state import AgentState
from blockwright.core.agent.warmup import KERNEL_GROUPS
from blockwright.core.base.exchange import Configured, LogLine, Reply
from blockwright.core.narration.receipts import event_text
from blockwright.core.narration.words import Words
from blockwright.core.skills.skill import Skill
from blockwright.journal.errors import JournalError, StorageFailed
from blockwright.journal.recorder import Recovered
from blockwright.journal.store import Store
from blockwright.shell.addresses import RCON_PORT, parse_address
from blockwright.shell.backend import Listing, refused
from blockwright.shell.listing import listing
from blockwright.shell.problems import Problem, Refusal, say, sole
from blockwright.shell.rcon import RconClient, RconError, succeeded
from blockwright.shell.runtime.inside import SandboxRealm, stored_save
from blockwright.shell.runtime.outside import ServerRealm
from blockwright.shell.runtime.session import Session
from blockwright.shell.settings import Settings
from blockwright.shell.warmup import Progress, compile_kernels, make_land, say_progress
from blockwright.shell.worlds import chosen_game

# How long a call waits for the start, and for its answer. MCP clients give up at 60 s.
START_SECONDS, CALL_SECONDS = 30, 55
LOG_LINES, RECENT_EVENTS = 2000, 50
_FIRST_RETRY, _LAST_RETRY = 2, 30
_STARTING = Refusal("NOT_IN_WORLD", "Blockwright is starting. Try again in a moment.")


class Logged(NamedTuple):
    seq: int
    tick: int
    line: LogLine


class Runtime:
    def __init__(self, settings: Settings, store: Store, skills: Sequence[Skill] = ()) -> None:
        self.settings, self.skills = settings, skills
        self.game = chosen_game(settings)
        self.log: deque[Logged] = deque(maxlen=LOG_LINES)
        self.started = trio.Event()
        # What is wrong with the last edit of the settings file, if anything.
        self.settings_problem: str | None = None
        self._store = store
        self._log_numbers = count(1)
        self._session: Session | None = None
        # Why there is no session.
        self._why = _STARTING
        self._attempted, self._nudged = trio.Event(), trio.Event()

    @property
    def words(self) -> Words:
        return Words(self.settings.agent_config(), self.skills)

    def listing(self) -> Listing:
        return listing(self.settings.lang, self.settings.skills)

    async def run(self, progress: Progress = say_progress) -> None:
        """Raises Problem if the agent cannot start. Otherwise it runs until cancelled."""

        def compiled(done: int, total: int) -> None:
            progress(done, total)
            self._why = Refusal(
                "NOT_IN_WORLD",
                f"Blockwright is compiling its kernels, as it does on the first start only "
                f"({done} of {total} done). Nothing was done. Try again in a few seconds.",
            )

        try:
            recovered = await self._recover()
            if recovered.sandbox and not self.settings.server:
                stored_save(self.settings, recovered)
            groups = KERNEL_GROUPS if self.settings.server else (*KERNEL_GROUPS, make_land)
            await compile_kernels(self.game, groups, compiled)
            self._why = _STARTING
            for load in KERNEL_GROUPS:
                await trio.to_thread.run_sync(load, self.game)
            await self._live(recovered)
        except JournalError as error:
            raise Problem(str(error)) from None
        finally:
            self._why = Refusal("NOT_IN_WORLD", "Blockwright has stopped.")
            self._attempted.set()

    async def _recover(self) -> Recovered:
        recovered = await trio.to_thread.run_sync(self._store.recover)
        if recovered.torn_tail:
            say(recovered.torn_tail)
        return recovered

    async def _live(self, recovered: Recovered | None) -> None:
        pause = _FIRST_RETRY
        while True:
            session = Session(self._store, self._note)
            why = Refusal("NOT_IN_WORLD", "Blockwright is stopping. Unfinished tasks are kept.")
            try:
                await self._play(session, recovered or await self._recover())
            except Exception as raised:
                why = self._diagnosis(sole(raised))
            finally:
                pause = _FIRST_RETRY if self._session else min(2 * pause, _LAST_RETRY)
                self._session = recovered = None
                session.end(why)
            self._why, self._nudged = why, trio.Event()
            self._end_attempt()
            with trio.move_on_after(pause):
                await self._nudged.wait()

    async def _play(self, session: Session, recovered: Recovered) -> None:
        def settled() -> None:
            self._session = session
            self.configure(self.settings)
            self._end_attempt()

        kind = ServerRealm if self.settings.server else SandboxRealm
        session.realm = await trio.to_thread.run_sync(
            kind, self.game, self.settings, recovered, self.skills, session
        )
        await session.run(settled)

    def _diagnosis(self, error: BaseException) -> Refusal:
        """Raises what trying again cannot mend."""
        if isinstance(error, StorageFailed):
            return Refusal(
                "STORAGE_FAILED",
                f"{error} A task that was not stored never runs. The agent has left the world; "
                "once the disk has room it rejoins by itself, with its unfinished tasks paused.",
            )
        if isinstance(error, Problem | JournalError) or not self._session:
            raise error from None
        say("".join(traceback.format_exception(error)))
        return Refusal(
            "INTERNAL",
            f"A fault in Blockwright ({error!r}) made it go back to the last stored state. "
            "Unfinished tasks come back paused; mc_queue lists them.",
        )

    def _end_attempt(self) -> None:
        self.started.set()
        self._attempted.set()
        self._attempted = trio.Event()

    def _note(self, tick: int, line: LogLine) -> None:
        self.log.append(Logged(next(self._log_numbers), tick, line))

    def configure(self, settings: Settings) -> None:
        self.settings, config = settings, settings.agent_config()
        if (session := self._session) and session.realm.recorder.driver.state.config != config:
            session.post(lambda: session.realm.feed(Configured(config)))

    async def session(self) -> Session:
        """The running session, after a wait for the start or for one more attempt at it."""
        if self._session is None:
            self._nudged.set()
            with trio.move_on_after(START_SECONDS):
                await self._attempted.wait()
        if self._session is None:
            raise Refusal(self._why.code, self._why.message)
        return self._session

    async def state(self) -> AgentState:
        return (await self.session()).realm.recorder.driver.state

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            with trio.move_on_after(CALL_SECONDS):
                return await (await self.session()).call(tool, arguments)
            raise Refusal(
                "TIMEOUT",
                f"No answer in {CALL_SECONDS} s: the world is frozen or slow. "
                "A task that this call made still stands; mc_queue lists it.",
            )
        except Refusal as refusal:
            return refused(refusal)

    async def status(self) -> dict[str, Any]:
        fixed = {
            "version": self.game.version,
            "sandbox": not self.settings.server,
            "protected": [box.name for box in self.settings.protected],
            "settingsProblem": self.settings_problem,
        }
        if (session := self._session) is None:
            return {"linked": False, "inWorld": False, "text": self._why.message, **fixed}
        return {**session.realm.recorder.driver.status(), "frozen": session.frozen, **fixed}

    async def events(self) -> dict[str, Any]:
        mind, words = (await self.state()).mind, self.words
        events = [
            {
                "seq": event.seq,
                "kind": event.kind,
                "text": event_text(words, mind, event),
            }
            for event in mind.events[-RECENT_EVENTS:]
        ]
        return {"events": events}

    async def command(self, text: str) -> dict[str, Any]:
        text = text.strip().removeprefix("/")
        if self.settings.server:
            output = await self._over_rcon(text)
            success = succeeded(output)
        else:
            session = await self.session()
            realm = session.realm
            assert isinstance(realm, SandboxRealm)
            result = await session.perform(lambda: realm.command(text))
            output, success = result.output, result.success
        return {"text": output, "output": output, "success": success}

    async def _over_rcon(self, text: str) -> str:
        address, password = self.settings.rcon, self.settings.rcon_password
        if not (address and password):
            raise Refusal("TRAIT_UNAVAILABLE", "Commands on a server need --rcon.")
        client = RconClient(parse_address(address, RCON_PORT), password.get_secret_value())
        try:
            async with client:
                return await client.command(text)
        except RconError as error:
            raise Refusal("NOT_IN_WORLD", str(error)) from None
