// One room with 1,000 spectators. Each move goes out when everyone has the one before.
import { closeTables, inParallel, settle, upTo } from '../batch.js';
import { Meter } from '../meter.js';
import { scripts } from '../scripts.js';
import { quantile } from '../stats.js';
import { Table } from '../table.js';

const SPECTATORS = 1000;
const MIN_MOVES = 60;

export const figures = {
  deliveriesPerCpuSecond: 'deliveries / server CPU-s',
  lastP50Ms: 'last spectator, p50 ms',
  lastP99Ms: 'last spectator, p99 ms',
};

/**
 * @param {import('../trial.js').Context} context
 * @param {number} seed
 * @param {Meter} meter
 * @returns {Promise<number[]>} for each move, the milliseconds until everyone had it
 */
async function playWatched(context, seed, meter) {
  const table = await new Table(context, scripts(seed, 1, MIN_MOVES)[0]).open();
  await inParallel(SPECTATORS, () => table.watch());
  await settle();
  /** @type {number[]} */
  const times = [];
  await meter.during(async () => {
    while (!table.finished) {
      const sent = performance.now();
      table.step();
      await table.delivered();
      times.push(performance.now() - sent);
    }
  });
  await closeTables([table]);
  return times;
}

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  await playWatched(context, ~context.seed, new Meter(context)); // the warm-up
  const meter = new Meter(context);
  const times = [];
  for (const i of upTo({ batches: 3, seconds: 6 }))
    times.push(...(await playWatched(context, context.seed + i, meter)));
  return {
    deliveriesPerCpuSecond: (times.length * (SPECTATORS + 2)) / meter.serverCpu,
    lastP50Ms: quantile(times, 0.5),
    lastP99Ms: quantile(times, 0.99),
  };
}
