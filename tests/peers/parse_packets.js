// Parses frames with minecraft-protocol.
// In: JSON [[phase, direction, hex], ...]. Out: for each, {name, fields} or {error}.
// Bytes and NBT come out as hex, 64-bit integers as decimal text, and absent values are left out.
const fs = require('fs')
const nbt = require('prismarine-nbt')
const { createDeserializer } = require('minecraft-protocol')

const isNbt = value => typeof value.type === 'string' && 'value' in value && !('key' in value)

function plain (value) {
  if (value === undefined || value === null) return undefined
  if (typeof value === 'bigint') return value.toString()
  if (typeof value !== 'object') return value
  if (Buffer.isBuffer(value)) return value.toString('hex')
  if (Array.isArray(value)) {
    return value.constructor === Array ? value.map(plain) : value.toString()
  }
  if (isNbt(value)) return nbt.protos.big.createPacketBuffer('anonymousNbt', value).toString('hex')
  return Object.fromEntries(
    Object.entries(value).filter(([key]) => key !== '_value').map(([key, each]) => [key, plain(each)])
  )
}

function parse ([state, direction, hex]) {
  const frame = Buffer.from(hex, 'hex')
  const parser = createDeserializer({ state, isServer: direction === 'toServer', version: '1.20.6' })
  try {
    const { data, metadata } = parser.parsePacketBuffer(frame)
    if (metadata.size !== frame.length) return { error: `read ${metadata.size} of ${frame.length}` }
    return { name: data.name, fields: plain(data.params) ?? {} }
  } catch (error) {
    return { error: error.message }
  }
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).map(parse)))
