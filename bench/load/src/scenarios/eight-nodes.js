// Eight nodes on one Redis: what idle rooms cost it, and how often due work is looked for.
import { setTimeout as sleep } from 'node:timers/promises';
import { closeTables, openTables } from '../batch.js';
import { Visitor } from '../clients/requests.js';
import { scripts } from '../scripts.js';
import { quantile } from '../stats.js';

const IDLE_ROOMS = 2000;
const BECOMING_IDLE_MS = 21_000;
const MEASURED_SECONDS = 10;
const BOT_GAMES = 100;

export const nodes = 8;
export const checks = { turns: 'bot turns', waitMs: 'median wait for a bot, with its pause, ms' };
export const figures = {
  emptyCalls: 'Redis commands / s, no rooms',
  idleCalls: `Redis commands / s, ${IDLE_ROOMS} idle rooms`,
  idleCpu: 'Redis CPU then, % of a core',
  looks: 'buckets asked / bot turn',
  turnCalls: 'Redis commands / bot turn',
};

/** @param {import('../trial.js').Context} context @param {() => Promise<unknown>} step */
async function during(context, step) {
  const sample = async () => ({ calls: await context.redisCalls(), ...(await context.usage()) });
  const before = await sample();
  await step();
  const after = await sample();
  const count = (/** @type {string} */ name) => after.calls[name] - (before.calls[name] ?? 0);
  const all = Object.keys(after.calls).reduce((sum, name) => sum + count(name), 0);
  return { all, count, cpu: after.redisCpu - before.redisCpu };
}

/**
 * Plays against level 1 for a while.
 * @param {number} port
 * @returns {Promise<number[]>} the milliseconds that the computer took over each answer
 */
async function playTheComputer(port) {
  const player = await Visitor.hello(port);
  const { room } = await player.ask('create', { game: 'oware' });
  /** @type {number[]} */
  const waits = [];
  let answered = -1;
  let sent = 0;
  player.onMessage = ({ type, seats, to_move, legal }) => {
    if (type !== 'state' || to_move[0] !== 0 || seats[0].seq === answered) return;
    if (sent) waits.push(performance.now() - sent);
    answered = seats[0].seq;
    sent = performance.now();
    player.ask('move', { room, seq: answered, move: legal[0] });
  };
  await player.ask('add_bot', { room, level: 1 });
  await sleep(1000 * MEASURED_SECONDS);
  player.close();
  return waits;
}

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  const wait = () => sleep(1000 * MEASURED_SECONDS);
  const empty = await during(context, wait);

  const tables = await openTables(context, scripts(context.seed, IDLE_ROOMS));
  await sleep(BECOMING_IDLE_MS);
  const idle = await during(context, wait);
  await closeTables(tables);
  await sleep(1000);

  const playAll = () =>
    Promise.all(
      Array.from({ length: BOT_GAMES }, (_, i) => playTheComputer(context.ports[i % nodes])),
    );
  /** @type {number[]} */
  const waits = [];
  const busy = await during(context, async () => waits.push(...(await playAll()).flat()));
  const turns = waits.length;
  return {
    emptyCalls: empty.all / MEASURED_SECONDS,
    idleCalls: idle.all / MEASURED_SECONDS,
    idleCpu: (100 * idle.cpu) / MEASURED_SECONDS,
    looks: busy.count('zrange') / turns,
    turnCalls: busy.all / turns,
    turns,
    waitMs: quantile(waits, 0.5),
  };
}
