"""Joining, each tick, dying and being disconnected."""

from msgspec.structs import replace

from blockwright.core.agent import watching
from blockwright.core.agent.agent import Agent
from blockwright.core.agent.executor import IDLE, Executor
from blockwright.core.agent.motor import Motor, perform, with_dig_shown
from blockwright.core.base.exchange import Connected, Disconnected
from blockwright.core.base.facts import TaskPaused, WorldEntered
from blockwright.core.base.notes import Note, note
from blockwright.core.memory.ledgers import Policy, remembered
from blockwright.core.senses.changes import baseline_of
from blockwright.core.wire.codec import Packet, codec
from blockwright.core.wire.connection import Exchange, Link
from blockwright.core.world.draft import Died, Presence
from blockwright.core.world.fold import WANTED, fold
from blockwright.core.world.snapshot import World

_RESPAWN: Packet = ("client_command", {"actionId": "perform_respawn"})
# How long to wait for the bag and the land nearby, which some servers never send in full.
_ARRIVAL_TICKS = 40
_TELEPORT_BLOCKS = 8


class Life:
    def __init__(self, agent: Agent, executor: Executor) -> None:
        self.agent, self.executor = agent, executor
        self._encode = codec(agent.game, "play", "toServer").encode

    def _send(self, packets: list[Packet]) -> None:
        self.agent.out.frames += [self._encode(name, fields) for name, fields in packets]

    def started(self) -> None:
        agent = self.agent
        unfinished = agent.mind.unfinished()
        interrupted = [task.id for task in unfinished if task.status != "paused"]
        for task in interrupted:
            agent.record(TaskPaused(task))
        if interrupted:
            agent.announce("event", "urgent", note("restart.paused", tasks=interrupted))
        agent.set(unsettled=any(task.work.baseline is not None for task in unfinished))

    def connected(self, given: Connected) -> None:
        agent = self.agent
        exchange = Exchange(agent.game, agent.config, agent.state.link)
        exchange.open(given.host, given.port, given.sandbox)
        agent.out.frames += exchange.frames
        agent.set(link=exchange.link, world=None, arrived=False)

    def disconnected(self, given: Disconnected) -> None:
        agent, link = self.agent, self.agent.state.link
        own = note(
            f"link.{given.fault}",
            address=given.address,
            detail=given.detail,
            version=agent.game.version,
        )
        trouble = (link.phase and link.trouble) or own
        if trouble != link.trouble or link.phase:
            agent.log("link", trouble, warning=given.fault != "shutdown")
        was_in = agent.state.arrived
        if was_in and given.fault != "shutdown":
            self._cancel_all(note("cause.disconnected"))
            agent.announce("event", "urgent", note("link.lost"), trouble, danger=True)
        self._leave()
        agent.set(link=Link(trouble=trouble))

    def _leave(self) -> None:
        self.executor.drop()
        self.agent.set(world=None, arrived=False, baseline=None, sightings=())

    def _cancel_all(self, cause: Note) -> None:
        for task in self.agent.mind.unfinished("running", "queued"):
            self.executor.cancel(task, cause)

    def receive(self, frames: tuple[bytes, ...]) -> None:
        agent = self.agent
        exchange = Exchange(agent.game, agent.config, agent.state.link)
        exchange.receive(frames, WANTED)
        agent.out.frames += exchange.frames
        agent.out.hang_up = exchange.hang_up
        agent.set(link=exchange.link)
        if exchange.left_play or any(name == "login" for name, _ in exchange.packets):
            if agent.state.arrived:
                self._cancel_all(note("cause.switched"))
            self._leave()
            agent.set(motor=Motor(position_tick=agent.tick))
        before, lost = agent.state.world, [name for name, _ in exchange.unreadable]
        folded = fold(agent.game, exchange.link, before, exchange.packets, lost)
        for name, reason in exchange.unreadable + folded.rejected:
            agent.log("link", note("log.bad_packet", packet=name, reason=reason), warning=True)
        agent.set(world=folded.world)
        if folded.world and agent.state.motor.dug:
            agent.set(
                world=with_dig_shown(folded.world, agent.state.motor, exchange.packets, agent.tick)
            )
        if folded.replies:
            self._send(folded.replies)
        if not (before and folded.world and agent.state.arrived):
            if folded.world and folded.world.health <= 0 and (before is None or before.health > 0):
                self._send([_RESPAWN])
            return
        self._compare(before, folded.world, [h for h in folded.happenings if isinstance(h, Died)])
        for happening in folded.happenings:
            if isinstance(happening, Presence):
                watching.noticed(agent, happening)
            elif not isinstance(happening, Died):
                watching.heard(agent, happening)

    def _compare(self, before: World, world: World, deaths: list[Died]) -> None:
        agent, baseline = self.agent, self.agent.state.baseline
        if world.health <= 0 < before.health or (deaths and before.health > 0):
            agent.set(world=replace(world, health=0.0), baseline=None)
            self._cancel_all(note("cause.died"))
            cause = [note("body.death_cause", text=death.cause) for death in deaths[:1]]
            agent.announce(
                "event", "urgent", note("body.died", at=before.body.cell), *cause, danger=True
            )
            # The server forgets these with the old body.
            agent.set(
                motor=replace(agent.state.motor, sprinting=False, sneaking=False, digging=None)
            )
            self._send([_RESPAWN])
        elif world.dimension != before.dimension:
            agent.set(baseline=None, sightings=())
            for task in agent.mind.unfinished("running"):
                self.executor.cancel(task, note("cause.dimension", dimension=world.dimension))
        elif baseline and world.teleports != before.teleports:
            jump = max(
                abs(a - b) for a, b in zip(world.body.position, before.body.position, strict=True)
            )
            if jump > _TELEPORT_BLOCKS:
                agent.set(baseline=replace(baseline, cell=world.body.cell))

    def _surroundings_known(self, world: World) -> bool:
        x, _, z = world.body.cell
        near = ((x + dx, 0, z + dz) for dx in (-48, 0, 48) for dz in (-48, 0, 48))
        settled = world.body.on_ground or world.body.in_water
        return world.bag.known and settled and all(map(world.terrain.loaded, near))

    def _arrive(self, world: World) -> None:
        agent, link = self.agent, self.agent.state.link
        if not (world.bag.known or world.bag.ever_unreadable):
            # Some servers never list a bag, and send only its filled slots.
            world = replace(world, bag=replace(world.bag, known=True))
            agent.set(world=world)
        if agent.state.arrived:
            agent.announce(
                "event",
                "ordinary",
                note("body.respawned", at=world.body.cell, dimension=world.dimension),
            )
        else:
            name = agent.config.world_name or f"{link.host}/{world.hashed_seed & 2**64 - 1:016x}"
            if name != agent.mind.world:
                agent.record(WorldEntered(name))
            policy = agent.memory.policy
            if policy.fight != Policy().fight:
                agent.record(remembered("policy", "", replace(policy, fight=Policy().fight)))
            agent.set(arrived=True, desk=replace(agent.state.desk, greeted=False, last_snapshot=0))
            agent.log("link", note("log.joined", world=name))
            agent.announce("event", "piggyback", note("link.joined", at=world.body.cell))
        agent.set(baseline=baseline_of(link, world, agent.tick), arriving=0)
        self.executor.start_next()

    def tick(self) -> None:
        agent = self.agent
        world = agent.state.world
        if world is None or agent.state.link.phase != "play" or not world.playable:
            return
        ready = agent.state.baseline is not None
        act = self.executor.act() if ready else IDLE
        state = agent.state
        world, motor, packets = perform(
            agent.game, agent.world, state.motor, act, state.tick, state.now
        )
        agent.set(world=world, motor=motor)
        if packets:
            self._send(packets)
        if ready:
            watching.watch(agent)
        elif state.arriving >= _ARRIVAL_TICKS or self._surroundings_known(world):
            self._arrive(world)
        else:
            agent.set(arriving=state.arriving + 1)
