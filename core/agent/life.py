"""Joining, each tick, dying and being disconnected."""

from msgspec.structs import replace

from blockwright.core.agent import watching
from blockwright.core.agent.agent import Agent
from blockwright.core.agent.executor import IDLE, Executor
from blockwright.core.agent.motor import Motor, perform, with_dig_shown
from blockwright.core.base.exchange import Connected, Disconnected
from blockwright.core.base.facts import Delivery, TaskPaused, WorldEntered
from blockwright.core.base.notes import Note, note
from blockwright.core.geometry.cells import shifted
from blockwright.core.memory.ledgers import Policy, remembered
from blockwright.core.senses.changes import baseline_of
from blockwright.core.skills.clicking import RELIST
from blockwright.core.skills.places import offset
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
        self._reset_fight()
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
        self.agent.set(world=None, arrived=False, baseline=None, before_death=None, sightings=())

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
        if before.bag.known and not folded.world.bag.known and lost:
            self._send([RELIST])
        self._compare(before, folded.world, [h for h in folded.happenings if isinstance(h, Died)])
        for happening in folded.happenings:
            if isinstance(happening, Presence):
                watching.noticed(agent, happening)
            elif not isinstance(happening, Died):
                watching.heard(agent, happening)

    def _died(self, before: World, world: World, deaths: list[Died]) -> None:
        agent, place = self.agent, before.body.cell
        last = agent.state.baseline or baseline_of(agent.state.link, before, agent.tick)
        # The server forgets these with the old body.
        motor = replace(agent.state.motor, sprinting=False, sneaking=False, digging=None)
        agent.set(world=replace(world, health=0.0), motor=motor)
        agent.set(baseline=None, before_death=replace(last, cell=place))
        self._cancel_all(note("cause.died"))
        causes = [note("body.death_cause", text=death.cause) for death in deaths[:1]]
        near = [
            note("body.near_mark", name=mark.name, offset=shifted(place, mark.pos, -1))
            for mark in agent.memory.marks_near(before.dimension, place)[:1]
        ]
        agent.announce("event", "urgent", note("body.died", at=place), *near, *causes, danger=True)
        for cause in causes:
            agent.log("world", cause)
        watching.await_despawn(agent, place)
        self._send([_RESPAWN])

    def _compare(self, before: World, world: World, deaths: list[Died]) -> None:
        agent, baseline = self.agent, self.agent.state.baseline
        if before.health > 0 and (deaths or world.health <= 0):
            self._died(before, world, deaths)
        elif world.dimension != before.dimension:
            agent.set(baseline=None, sightings=())
            # Whatever is queued has its places in the old dimension too.
            self._cancel_all(note("cause.dimension", dimension=world.dimension))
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

    def _reset_fight(self) -> None:
        policy, fight = self.agent.memory.policy, Policy().fight
        if policy.fight != fight:
            self.agent.record(remembered("policy", "", replace(policy, fight=fight)))

    def _joined(self, world: World) -> None:
        agent, host = self.agent, self.agent.state.link.host
        name = agent.config.world_name or f"{host}/{world.hashed_seed & 2**64 - 1:016x}"
        if name != agent.mind.world:
            agent.record(WorldEntered(name))
            self._reset_fight()
        desk = agent.state.desk
        agent.set(arrived=True, desk=replace(desk, greeted=False, last_snapshot=0))
        agent.log("link", note("log.joined", world=name))
        # Anyone else learns of it from the first result, which names the world.
        delivery: Delivery = "urgent" if desk.waiters else "piggyback"
        agent.announce("event", delivery, note("link.joined", at=world.body.cell))

    def _arrive(self, world: World) -> None:
        if not (world.bag.known or world.bag.ever_unreadable):
            # Some servers never list a bag, and send only its filled slots.
            world = replace(world, bag=replace(world.bag, known=True))
            self.agent.set(world=world)
        agent, old, here = self.agent, self.agent.state.before_death, world.body.cell
        baseline = baseline_of(agent.state.link, world, agent.tick)
        if agent.state.arrived:
            notes = [note("body.respawned", at=here, dimension=world.dimension)]
            if old:
                baseline = replace(baseline, items=old.items, biome=old.biome)
                if old.dimension == world.dimension:
                    notes.append(note("body.death_site", offset=offset(agent, old.cell)))
            agent.announce("event", "ordinary", *notes)
        else:
            self._joined(world)
        agent.set(baseline=baseline, before_death=None, arriving=0)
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
