// One address does one costly thing after another, while 20 ordinary rooms play and others deal.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { closeTables, openTables } from '../batch.js';
import { Visitor } from '../clients/requests.js';
import { LOADS } from '../hog/loads.js';
import { makeStock } from '../hog/stock.js';
import { loopback } from '../net/http.js';
import { scripts } from '../scripts.js';
import { quantile } from '../stats.js';

/** @typedef {import('../trial.js').Context} Context */

const ROOMS = 20;
const MOVE_MS = 100;
const DEAL_MS = 1500;
const STARTING_MS = 1200; // The first deal starts workers.
const OPEN_FILES = 1024;

export const rateLimits = true;
export const figures = Object.fromEntries(
  Object.entries({
    p99: 'p99, ms',
    deal: 'slowest deal, ms',
    memory: 'MB above idle',
    cpu: 'CPU, %',
  }).flatMap(([figure, unit]) =>
    Object.entries(LOADS).map(([load, { label }]) => [`${load}.${figure}`, `${label}: ${unit}`]),
  ),
);

/** A newcomer connects and is dealt a game of Mahjong. @param {number} port */
async function deal(port) {
  const visitor = await Visitor.hello(port, undefined, loopback(1000));
  await visitor.ask('create', { game: 'mahjong' });
  visitor.close();
}

/** The longest wait. A deal that fails, or never comes, waits until the end. @param {number} port @param {number} ms */
async function timeDeals(port, ms) {
  const over = sleep(ms);
  const waits = [];
  for (let at = DEAL_MS / 2; at < ms; at += DEAL_MS) {
    waits.push(
      sleep(at).then(async () => {
        const began = performance.now();
        await Promise.race([deal(port).catch(() => over), over]);
        return performance.now() - began;
      }),
    );
  }
  return Math.max(...(await Promise.all(waits)));
}

/**
 * Each move is timed from when it was offered, or until the end if it never arrived.
 * @param {import('../table.js').Table[]} tables
 * @param {number} plies
 */
async function timeMoves(tables, plies) {
  const samples = [];
  const offered = tables.map(() => /** @type {number[]} */ ([]));
  for (const [room, table] of tables.entries()) {
    table.onOpponent = () => samples.push(performance.now() - (offered[room].shift() ?? 0));
    table.onDelivered = () => offered[room].length && table.step();
  }
  const began = performance.now();
  for (let move = 0; move < plies * ROOMS; move++) {
    const early = began + (MOVE_MS * move) / ROOMS - performance.now();
    if (early > 0) await sleep(early);
    const room = move % ROOMS;
    offered[room].push(performance.now());
    if (tables[room].waiting === 0) tables[room].step();
  }
  await sleep(MOVE_MS);
  return quantile([...samples, ...offered.flat().map((time) => performance.now() - time)], 0.99);
}

/** @param {Context} context @param {string} load @param {import('../hog/stock.js').Stock} stock */
async function measure(context, load, stock) {
  const { port, seed } = context;
  const plies = context.quick ? 30 : 60;
  await context.killAndRestart();
  execFileSync('prlimit', [`--pid=${context.pid()}`, `--nofile=${OPEN_FILES}`]);
  await deal(port);
  await sleep(STARTING_MS);
  const tables = await openTables(context, scripts(seed, ROOMS, plies));
  const { serverRss: idle, serverCpu: cpuBefore } = await context.usage();

  const setting = { port, from: loopback(1001), target: tables[0].players[0].room, stock };
  const hog = new Worker(new URL('../hog/thread.js', import.meta.url), {
    workerData: { load, setting, pid: context.pid() },
  });
  let peak = idle;
  await once(hog, 'message');
  hog.on('message', (rss) => {
    peak = Math.max(peak, rss);
  });
  const [p99, slowest] = await Promise.all([
    timeMoves(tables, plies),
    timeDeals(port, plies * MOVE_MS),
  ]);
  // A load goes on after errors, so only this shows that it has reached the server.
  const cpu = (await context.usage()).serverCpu - cpuBefore;
  await hog.terminate();
  await closeTables(tables);
  return {
    [`${load}.p99`]: p99,
    [`${load}.deal`]: slowest,
    [`${load}.memory`]: (peak - idle) / 1e6,
    [`${load}.cpu`]: (100 * cpu) / ((plies * MOVE_MS) / 1000),
  };
}

/** @param {Context} context */
export async function run(context) {
  const stock = await makeStock(context.port);
  const results = {};
  for (const load of Object.keys(LOADS))
    Object.assign(results, await measure(context, load, stock));
  return results;
}
