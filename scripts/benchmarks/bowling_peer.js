// Scores a file of games, one a line, with the npm package `bowling`.
// Usage: node bowling_peer.js PACKAGE_FOLDER FILE totals|json
const fs = require('fs')
const [folder, file, form] = process.argv.slice(2)
const bowl = require(folder)

function answer (line) {
  const frames = bowl(line.split(' '))
  return form === 'json' ? JSON.stringify(frames) : frames[9].cumulative
}

async function main () {
  let unfinishedLine = ''
  for await (const block of fs.createReadStream(file, 'latin1')) {
    const lines = (unfinishedLine + block).split('\n')
    unfinishedLine = lines.pop()
    fs.writeFileSync(1, lines.map(answer).join('\n') + '\n')
  }
}

main()
