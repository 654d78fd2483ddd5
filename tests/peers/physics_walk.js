// Runs single ticks of prismarine-physics.
// In: JSON {blocks: [[x, y, z, state], ...], air, floor, ticks}; below y=0 lies `floor`.
// Out: for each tick, the position, the velocity and whether the body is on the ground.
const fs = require('fs')
const { Vec3 } = require('vec3')
const { Physics, PlayerState } = require('prismarine-physics')

const version = '1.20.6'
const Block = require('prismarine-block')(version)
const { blocks, air, floor, ticks } = JSON.parse(fs.readFileSync(0, 'utf8'))
const states = new Map(blocks.map(([x, y, z, state]) => [`${x} ${y} ${z}`, state]))
const known = new Map()

const world = {
  getBlock (point) {
    const position = point.floored()
    const key = `${position.x} ${position.y} ${position.z}`
    if (!known.has(key)) {
      const block = Block.fromStateId(states.get(key) ?? (position.y < 0 ? floor : air), 0)
      known.set(key, Object.assign(block, { position }))
    }
    return known.get(key)
  }
}
const physics = Physics(require('minecraft-data')(version), world)
// The game's hitbox is in 32-bit floats.
physics.playerHalfWidth = Math.fround(0.6) / 2
physics.playerHeight = Math.fround(1.8)

function tick ({ position, velocity, onGround, jumpWait, yaw, keys }) {
  const entity = {
    position: new Vec3(...position),
    velocity: new Vec3(...velocity),
    onGround,
    yaw: Math.PI - yaw * Math.PI / 180,
    pitch: 0,
    effects: {}
  }
  const bot = { version, entity, jumpTicks: jumpWait, inventory: { slots: [] } }
  const after = physics.simulatePlayer(new PlayerState(bot, { back: 0, right: 0, ...keys }), world)
  return [after.pos.toArray(), after.vel.toArray(), after.onGround]
}

process.stdout.write(JSON.stringify(ticks.map(tick)))
