// mineflayer plays on the server at 127.0.0.1:PORT. After each deed it prints one line of JSON
// with what it believes, and waits for a line on stdin, so that the test can ask the server.
const { once } = require('node:events')
const readline = require('node:readline')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')

const bot = mineflayer.createBot({
  host: '127.0.0.1',
  port: Number(process.argv[2]),
  username: 'Flayer',
  auth: 'offline'
})
const go = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]()

function fail (reason) {
  console.error(reason)
  process.exit(1)
}

async function until (what, holds) {
  for (let tick = 0; tick < 400; tick++) {
    if (holds()) return
    await bot.waitForTicks(1)
  }
  throw new Error(`gave up waiting for ${what}`)
}

async function done (deed) {
  await bot.waitForTicks(4)
  const items = {}
  for (const item of bot.inventory.items()) items[item.name] = (items[item.name] ?? 0) + item.count
  console.log(JSON.stringify({ deed, items, position: bot.entity.position.toArray() }))
  await go.next()
  await bot.waitForTicks(2)
}

const id = name => bot.registry.itemsByName[name].id
const count = name => bot.inventory.count(id(name))
const at = (x, y, z) => bot.blockAt(new Vec3(x, y, z))

async function walk (towards, what, arrived) {
  await bot.lookAt(towards, true)
  bot.setControlState('forward', true)
  await until(what, arrived)
  bot.clearControlStates()
  await until('rest', () => bot.entity.onGround && bot.entity.velocity.xzDistanceTo(new Vec3(0, 0, 0)) < 0.003)
}

async function place (name, x, y, z) {
  await bot.equip(id(name), 'hand')
  await bot.placeBlock(at(x, y - 1, z), new Vec3(0, 1, 0))
}

async function craft (name, times, table) {
  await bot.craft(bot.recipesFor(id(name), null, 1, table)[0], times, table)
}

async function play () {
  await once(bot, 'spawn')
  await until('the ground', () => bot.entity.onGround && at(8, 63, -3) && at(-1, 63, 3))
  await done('joined')

  bot.setControlState('jump', true)
  await walk(new Vec3(9, 65, 0.5), 'x=4', () => bot.entity.position.x >= 4)
  await done('walked')

  await bot.dig(at(8, 64, 0))
  await done('dug')
  const drop = bot.nearestEntity(entity => entity.getDroppedItem()?.name === 'oak_log')
  await bot.waitForTicks(10)
  await walk(drop.position, 'the log', () => count('oak_log') === 1)
  await done('picked up')

  await craft('oak_planks', 3, null)
  await craft('crafting_table', 1, null)
  await place('crafting_table', 7, 64, 3)
  await done('placed')

  await craft('chest', 1, at(7, 64, 3))
  await place('chest', 7, 64, -3)
  await done('crafted')

  const chest = await bot.openContainer(at(7, 64, -3))
  await chest.deposit(id('raw_iron'), null, 5)
  await chest.withdraw(id('raw_iron'), null, 2)
  chest.close()
  await done('stowed')

  const furnace = await bot.openFurnace(at(4, 64, 2))
  await furnace.putFuel(id('coal'), null, 1)
  await furnace.putInput(id('raw_iron'), null, 1)
  await until('the ingot', () => furnace.outputItem())
  await furnace.takeOutput()
  furnace.close()
  await done('smelted')
}

bot.on('kicked', reason => fail(JSON.stringify(reason)))
bot.on('error', fail)
setTimeout(() => fail('out of time'), 100_000)
play().then(() => process.exit(0), fail)
