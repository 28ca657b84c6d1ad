// Start-up, the lobby and "my games", with 10,000 finished games stored and with 100,000.
import { setTimeout as sleep } from 'node:timers/promises';
import { makeRooms, Visitor } from '../clients/requests.js';
import { quantile } from '../stats.js';

const OWN_GAMES = 60;
const LISTED = 200;

export const figures = {
  fewStartMs: 'start-up, 10,000 games, ms',
  manyStartMs: 'start-up, 100,000 games, ms',
  fewLobbyMs: 'lobby, 10,000 games, ms',
  manyLobbyMs: 'lobby, 100,000 games, ms',
  fewOwnMs: 'my games, 10,000 games, ms',
  manyOwnMs: 'my games, 100,000 games, ms',
};

/** @param {number} times @param {() => Promise<unknown>} step */
async function medianMs(times, step) {
  const samples = [];
  while (samples.length < times) {
    const began = performance.now();
    await step();
    samples.push(performance.now() - began);
  }
  return quantile(samples, 0.5);
}

/** @param {import('../trial.js').Context} context @param {string} token */
async function timings(context, token) {
  await sleep(500);
  const start = await medianMs(3, () => context.killAndRestart());
  const player = await Visitor.hello(context.port, token);
  // With no other follower, each of these reads the lobby from the store.
  const lobby = await medianMs(101, () =>
    Promise.all([player.ask('lobby'), player.ask('lobby', { follow: false })]),
  );
  const own = await medianMs(101, () => player.ask('my_games'));
  player.close();
  return [start, lobby, own];
}

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  const player = await Visitor.hello(context.port);
  for (let game = 0; game < OWN_GAMES; game++) {
    const { room } = await player.ask('create', { game: 'kalah', local: true });
    if (game >= 10) await player.ask('resign', { room });
  }
  player.close();
  await makeRooms(context.port, LISTED, 'waiting');
  await makeRooms(context.port, 10_000, 'over');
  const [fewStartMs, fewLobbyMs, fewOwnMs] = await timings(context, player.token);
  await makeRooms(context.port, 90_000, 'over');
  const [manyStartMs, manyLobbyMs, manyOwnMs] = await timings(context, player.token);
  return { fewStartMs, manyStartMs, fewLobbyMs, manyLobbyMs, fewOwnMs, manyOwnMs };
}
