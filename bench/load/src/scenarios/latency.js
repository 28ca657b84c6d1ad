// A steady 1,000 moves a second over 500 rooms: how long until the opponent has the move?
import { setTimeout as sleep } from 'node:timers/promises';
import { closeTables, openTables, playTables, settle, warmUp } from '../batch.js';
import { scripts } from '../scripts.js';
import { quantile } from '../stats.js';

const ROOMS = 500;
const MOVES_PER_SECOND = 1000;
const LEAD_IN_MOVES = 2000; // not measured
const MEASURED_MOVES = 8000;
const MOVES = LEAD_IN_MOVES + MEASURED_MOVES;

export const figures = { p50Ms: 'p50, ms', p99Ms: 'p99, ms' };
export const checks = { movesPerSecond: 'moves / s achieved' };

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  await warmUp(context, 3);
  const tables = await openTables(context, scripts(context.seed, ROOMS, MOVES / ROOMS));
  await settle();

  /** @type {number[]} */
  const samples = [];
  // When each of a room's moves was offered. One that must wait for the move before it is timed
  // from then all the same, so that a stall can't hide by holding back the load.
  const offered = tables.map(() => /** @type {number[]} */ ([]));
  const done = tables.map(
    (table, room) =>
      new Promise((resolve) => {
        table.onOpponent = () => {
          if (table.ply > LEAD_IN_MOVES / ROOMS)
            samples.push(performance.now() - offered[room][table.ply - 1]);
        };
        table.onDelivered = () => {
          if (table.ply < offered[room].length) table.step();
          else if (table.ply === MOVES / ROOMS) resolve(undefined);
        };
      }),
  );

  const began = performance.now();
  for (let move = 0; move < MOVES; move++) {
    const early = began + (1000 * move) / MOVES_PER_SECOND - performance.now();
    if (early > 0) await sleep(early);
    const room = move % ROOMS;
    offered[room].push(performance.now());
    if (tables[room].waiting === 0) tables[room].step();
  }
  await Promise.all(done);
  const seconds = (performance.now() - began) / 1000;

  for (const table of tables) table.onOpponent = () => {};
  await playTables(tables); // to check the final positions
  await closeTables(tables);
  return {
    p50Ms: quantile(samples, 0.5),
    p99Ms: quantile(samples, 0.99),
    movesPerSecond: MOVES / seconds,
  };
}
