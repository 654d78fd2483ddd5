// The official TypeScript client lists the tools, submits a task and waits for its receipt.
// Arguments: the steps as JSON, then either `http URL TOKEN` or `stdio COMMAND ARGUMENT...`.
const { Client } = require('@modelcontextprotocol/sdk/client/index.js')
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js')
const { StreamableHTTPClientTransport } = require('@modelcontextprotocol/sdk/client/streamableHttp.js')

async function main ([steps, kind, target, ...rest]) {
  const transport = kind === 'http'
    ? new StreamableHTTPClientTransport(new URL(target), {
      requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } }
    })
    : new StdioClientTransport({ command: target, args: rest, env: process.env })
  const client = new Client({ name: 'judge', version: '1' })
  await client.connect(transport)
  const { tools } = await client.listTools()
  const accepted = await client.callTool({ name: 'mc_do', arguments: { steps: JSON.parse(steps) } })
  const task = Number(accepted.content[0].text.match(/#(\d+)/)[1])
  const receipt = await client.callTool({ name: 'mc_wait', arguments: { task, timeout: 30 } })
  const refusal = await client.callTool({ name: 'mc_do', arguments: { steps: [{ skill: 'fly' }] } })
  console.log(JSON.stringify({
    tools: tools.map(tool => tool.name),
    receipt: receipt.content[0].text,
    errors: [accepted, receipt, refusal].map(result => Boolean(result.isError))
  }))
  await client.close()
}

main(process.argv.slice(2)).catch(error => {
  console.error(error)
  process.exit(1)
})
