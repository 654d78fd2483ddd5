// flying-squid on a free loopback port. Prints the port, then answers questions, one JSON a line:
// {"block": [x, y, z]} and {"player": name}.
const readline = require('readline')
const squid = require('flying-squid')
const { Vec3 } = require('vec3')

const server = squid.createMCServer({
  host: '127.0.0.1',
  port: 0,
  version: '1.20.6',
  'online-mode': false,
  plugins: {},
  logging: false,
  motd: 'test',
  gameMode: 0,
  difficulty: 0,
  generation: { name: 'superflat', options: {} },
  kickTimeout: 30000,
  'max-players': 4,
  'max-entities': 100,
  'view-distance': 2,
  'everybody-op': false,
  'player-list-text': { header: { text: '' }, footer: { text: '' } }
})

const answer = value => process.stdout.write(`\nANSWER ${JSON.stringify(value)}\n`)

async function look (question) {
  if (question.block) return (await server.overworld.getBlock(new Vec3(...question.block))).name
  const player = server.getPlayer(question.player)
  const items = {}
  for (const { name, count } of player.inventory.items()) items[name] = (items[name] ?? 0) + count
  return { position: player.position.toArray(), items }
}

server.once('ready', () => {
  server.getSpawnPoint = async () => new Vec3(8.5, 5, 8.5)
  answer(server.listeningPort)
  readline.createInterface({ input: process.stdin })
    .on('line', async line => answer(await look(JSON.parse(line))))
    .on('close', () => process.exit(0))
})
