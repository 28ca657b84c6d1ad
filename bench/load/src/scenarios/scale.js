// One node with 500 rooms and with 5,000, then a kill with 10,000 sockets open.
// With --quick, a tenth of each.
import { setTimeout as sleep } from 'node:timers/promises';
import { closeTables, inParallel, openTables, playTables, warmUp } from '../batch.js';
import { Visitor } from '../clients/requests.js';
import { Meter } from '../meter.js';
import { scripts } from '../scripts.js';

const [FEW, MANY] = [500, 5000];

export const figures = {
  fewUs: 'CPU / move with Redis, 500 rooms, µs',
  manyUs: 'CPU / move with Redis, 5,000 rooms, µs',
  restartSeconds: 'kill to healthy, s',
  backSeconds: 'kill to all 10,000 back in their games, s',
};

/** @param {import('../trial.js').Context} context @param {number} rooms @param {number} rounds */
async function microsecondsPerMove(context, rooms, rounds) {
  const meter = new Meter(context);
  let moves = 0;
  for (let round = 0; round < rounds; round++) {
    const tables = await openTables(context, scripts(context.seed + round, rooms));
    await sleep(500);
    await meter.during(() => playTables(tables));
    for (const table of tables) moves += table.ply;
    await closeTables(tables);
  }
  return (1e6 * meter.totalCpu) / moves;
}

/**
 * The kernel resets some connections when its queue overflows, and a browser then tries again.
 * @param {number} port @param {string} token
 */
async function helloAgain(port, token, tries = 5) {
  try {
    return await Visitor.hello(port, token);
  } catch (error) {
    if (error.code !== 'ECONNRESET' || tries === 1) throw error;
    return helloAgain(port, token, tries - 1);
  }
}

/** @param {import('../trial.js').Context} context @param {number} rooms */
async function killWithEveryoneSeated(context, rooms) {
  const seats = [];
  await inParallel(rooms, async () => {
    const [host, guest] = [await Visitor.hello(context.port), await Visitor.hello(context.port)];
    const { room } = await host.ask('create', { game: 'kalah' });
    await guest.ask('join', { room });
    await host.ask('move', { room, seq: 0, move: '1' });
    seats.push({ room, token: host.token }, { room, token: guest.token });
  });
  await sleep(500);

  const killed = performance.now();
  await context.killAndRestart();
  const restartSeconds = (performance.now() - killed) / 1000;
  // All at once, as browsers that have been retrying would come.
  await Promise.all(
    seats.map(async ({ room, token }) => {
      const player = await helloAgain(context.port, token);
      let ply;
      player.onMessage = (message) => {
        ply ??= message.ply;
      };
      await player.ask('join', { room });
      if (ply !== 1) throw new Error(`a game came back with ${ply} moves, not 1`);
    }),
  );
  return { restartSeconds, backSeconds: (performance.now() - killed) / 1000 };
}

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  const [few, many] = context.quick ? [FEW / 10, MANY / 10] : [FEW, MANY];
  await warmUp(context, 1);
  const fewUs = await microsecondsPerMove(context, few, 4);
  const manyUs = await microsecondsPerMove(context, many, 1);
  return { fewUs, manyUs, ...(await killWithEveryoneSeated(context, many)) };
}
