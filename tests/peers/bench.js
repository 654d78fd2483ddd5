// The peer's half of tests/bench/peers.py: a mineflayer bot with no server, fed chunk packets.
// One JSON request a line on stdin, one answer a line on stdout. Times are in seconds.
const fs = require('fs')
const readline = require('readline')
const zlib = require('zlib')
const protocol = require('minecraft-protocol')
const mineflayer = require('mineflayer')
const { pathfinder, Movements, goals } = require('mineflayer-pathfinder')
const { PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const version = process.argv[2]
const client = new protocol.Client(false, version)
client.write = client.registerChannel = () => {}
const bot = mineflayer.createBot({ client, version, plugins: { pathfinder } })
const parser = protocol.createDeserializer({ state: 'play', isServer: false, version })
const WARM_SECONDS = 0.3
const MIN_Y = -64
const HEIGHT = 384
const warmed = new Set()
let packets = []

const vec = (point) => new Vec3(...point)
const cell = ({ x, y, z }) => [x, y, z]

// V8 collects and compiles on other threads, which wall time leaves out; CPU time leaves out
// other processes. The peer gets whichever is less.
function once (action) {
  const [cpu, wall] = [process.cpuUsage(), performance.now()]
  const answer = action()
  const { user, system } = process.cpuUsage(cpu)
  return [Math.min((user + system) / 1e6, (performance.now() - wall) / 1e3), answer]
}

function timed (kind, action) {
  for (let spent = 0; !warmed.has(kind) && spent < WARM_SECONDS;) spent += once(action)[0] + 1e-3
  warmed.add(kind)
  const times = []
  let answer
  while (times.length < 5 && times.reduce((a, b) => a + b, 0) < WARM_SECONDS) {
    const run = once(action)
    times.push(run[0])
    answer = run[1]
  }
  return { seconds: times.sort((a, b) => a - b)[(times.length - 1) >> 1], answer }
}

const requests = {
  load ({ file, items }) {
    Object.assign(bot.game, { minY: MIN_Y, height: HEIGHT, dimension: 'overworld', gameMode: 'survival' })
    bot.entity ??= new (require('prismarine-entity')(version))(0)
    bot.entity.eyeHeight = 1.62
    bot.world = new (require('prismarine-world')(bot.registry))(null).sync
    const Item = require('prismarine-item')(bot.registry)
    Object.entries(items).forEach(([name, count], index) => {
      bot.inventory.updateSlot(36 + index, new Item(bot.registry.itemsByName[name].id, count))
    })
    const data = fs.readFileSync(file)
    packets = []
    for (let at = 0; at < data.length; at += 4 + data.readUInt32BE(at)) {
      const frame = data.subarray(at + 4, at + 4 + data.readUInt32BE(at))
      packets.push(parser.parsePacketBuffer(frame).data.params)
    }
    for (const packet of packets) client.emit('map_chunk', packet)
    return { columns: bot.world.getColumns().length }
  },

  path ({ start, goal, diggable, costs, patience }) {
    const movements = new Movements(bot)
    Object.assign(movements, { allowParkour: false, allowEntityDetection: false }, costs)
    const allowed = new Set(diggable)
    for (const { name, id } of bot.registry.blocksArray) {
      if (!allowed.has(name)) movements.blocksCantBreak.add(id)
    }
    const options = { timeout: Infinity, tickTimeout: 500, optimizePath: false }
    return timed('path', () => {
      const search = bot.pathfinder.getPathFromTo(movements, vec(start), new goals.GoalBlock(...goal), options)
      const began = process.cpuUsage()
      let result
      do result = search.next().value.result
      while (result.status === 'partial' && process.cpuUsage(began).user < patience * 1e6)
      const steps = result.path.map((move) => [cell(move), move.toBreak.map(cell), move.toPlace.length])
      return { status: result.status, steps }
    })
  },

  find ({ eye, names, radius }) {
    const matching = names.map((name) => bot.registry.blocksByName[name].id)
    const options = { point: vec(eye), matching, maxDistance: radius, count: 1e9 }
    return timed('find', () => bot.findBlocks(options).map(cell))
  },

  rays ({ eye, directions, range, opaque, clear }) {
    const [from, ways, kinds] = [vec(eye), directions.map(vec), new Uint8Array(1 << 16)]
    for (const state of clear) kinds[state] = 1
    for (const state of opaque) kinds[state] = 2
    const stops = (block, ray) =>
      kinds[block.stateId] === 2 ||
      (kinds[block.stateId] === 0 && block.shapes.length > 0 && ray.intersect(block.shapes, block.position))
    const { seconds, answer } = timed('rays', () => ways.map((way) => bot.world.raycast(from, way, range, stops)))
    return { seconds, answer: answer.map((block) => block && cell(block.position)) }
  },

  decode ({ count }) {
    const Chunk = require('prismarine-chunk')(bot.registry)
    const chosen = packets.slice(0, count)
    const blocks = new Uint16Array(chosen.length * HEIGHT * 256)
    const { seconds } = timed('decode', () => {
      const at = new Vec3(0, 0, 0)
      let next = 0
      for (const p of chosen) {
        const column = new Chunk({ minY: MIN_Y, worldHeight: HEIGHT })
        column.load(p.chunkData)
        column.loadParsedLight(p.skyLight, p.blockLight, p.skyLightMask, p.blockLightMask, p.emptySkyLightMask, p.emptyBlockLightMask)
        for (at.y = MIN_Y; at.y < MIN_Y + HEIGHT; at.y++) {
          for (at.z = 0; at.z < 16; at.z++) {
            for (at.x = 0; at.x < 16; at.x++) blocks[next++] = column.getBlockStateId(at)
          }
        }
      }
    })
    return { seconds, answer: zlib.crc32(blocks) }
  },

  // The bot builds a PlayerState every tick. Here one serves a whole walk, which is faster.
  physics ({ walks }) {
    const world = { getBlock: (at) => bot.blockAt(at, false) }
    return timed('physics', () => walks.map(({ start, keys }) => {
      Object.assign(bot.entity, { position: vec(start), velocity: new Vec3(0, 0, 0), onGround: false })
      const control = { forward: true, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }
      const state = new PlayerState(bot, control)
      for (const [yaw, jump, sprint] of keys) {
        state.yaw = Math.PI - yaw * Math.PI / 180
        control.jump = jump
        control.sprint = sprint
        bot.physics.simulatePlayer(state, world)
      }
      return cell(state.pos)
    }))
  }
}

bot.once('inject_allowed', () => setImmediate(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line)
    console.log(JSON.stringify(requests[request.kind](request)))
  }
  process.exit(0)
}))
