// A server that asks for encryption. With "admit" it lets in a name that it cannot verify, as a
// world opened to LAN does, and then kicks with a long message; otherwise it turns the name away.
const admit = process.argv[2] === 'admit'

// The session service is replaced before the library loads it, so nothing leaves this machine.
require('yggdrasil').server = () => ({
  hasJoined: (name, serverId, secret, key, answer) =>
    admit ? answer(null, { id: '0'.repeat(32), name, properties: [] }) : answer(new Error('unknown'))
})

const server = require('minecraft-protocol').createServer({
  host: '127.0.0.1', port: 0, version: '1.20.6', 'online-mode': true, hideErrors: true
})
server.on('listening', () => console.log(server.socketServer.address().port))
server.on('playerJoin', client => client.end(`Heard ${client.username} through the cipher`))
process.stdin.on('end', () => process.exit()).resume()
