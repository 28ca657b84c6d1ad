// Steps that the scenarios share: opening, playing and closing many rooms.
import { setTimeout as sleep } from 'node:timers/promises';
import { scripts } from './scripts.js';
import { Table } from './table.js';

/** @typedef {import('./trial.js').Context} Context */

export const BATCH_ROOMS = 200;
const CONNECTING_AT_ONCE = 50;

/** Lets the server finish what it has put off, so that it is charged to the step that caused it. */
export const settle = () => sleep(80);

/** Runs `task` `count` times, a few at once. @param {number} count @param {(i: number) => Promise<unknown>} task */
export async function inParallel(count, task) {
  let next = 0;
  await Promise.all(
    Array.from({ length: CONNECTING_AT_ONCE }, async () => {
      while (next < count) await task(next++);
    }),
  );
}

/** @param {Context} context @param {import('./scripts.js').Script[]} games */
export async function openTables(context, games) {
  const tables = games.map((script) => new Table(context, script));
  await inParallel(tables.length, (i) => tables[i].open());
  return tables;
}

/** @param {Table[]} tables */
export async function playTables(tables) {
  await Promise.all(tables.map((table) => table.playToEnd()));
}

/** @param {Table[]} tables */
export async function closeTables(tables) {
  for (const table of tables) table.close();
  await settle();
}

/**
 * Counts up to `batches`, but starts no new one after `seconds`.
 * @param {{batches: number, seconds: number}} limit
 */
export function* upTo({ batches, seconds }) {
  const deadline = performance.now() + seconds * 1000;
  for (let i = 0; i < batches && performance.now() < deadline; i++) yield i;
}

/**
 * Plays unmeasured games, so that a JIT is hot: the peers' moves need about two batches, their set-up ten.
 * @param {Context} context
 * @param {number} batches
 */
export async function warmUp(context, batches) {
  for (const i of upTo({ batches, seconds: context.quick ? 5 : 9 })) {
    const tables = await openTables(context, scripts(~(context.seed + i), BATCH_ROOMS));
    await playTables(tables);
    await closeTables(tables);
  }
}
