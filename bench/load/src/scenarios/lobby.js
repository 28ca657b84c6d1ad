// What a change to the lobby costs, with 500 listed rooms and with 5,000.
import { setTimeout as sleep } from 'node:timers/promises';
import { makeRooms, Visitor } from '../clients/requests.js';
import { Meter } from '../meter.js';

const FOLLOWERS = 20;
const ROUNDS = 500;

export const figures = {
  fewUs: 'CPU / change with Redis, 500 rooms, µs',
  manyUs: 'CPU / change with Redis, 5,000 rooms, µs',
  fewBytes: 'bytes / change / follower, 500 rooms',
  manyBytes: 'bytes / change / follower, 5,000 rooms',
};

/** A room is listed, and is called off once a follower has seen it. @param {import('../trial.js').Context} context */
async function costOfChanges(context) {
  await sleep(500);
  const visitors = await Promise.all(
    Array.from({ length: FOLLOWERS + 1 }, () => Visitor.hello(context.port)),
  );
  const [host, ...followers] = visitors;
  await Promise.all(followers.map((follower) => follower.ask('lobby')));
  let bytes = 0;
  const seen = () =>
    new Promise((resolve) => {
      followers[0].onMessage = (message) => {
        bytes += JSON.stringify(message).length;
        resolve(undefined);
      };
    });
  const meter = new Meter(context);
  await meter.during(async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const [, { room }] = await Promise.all([
        seen(),
        host.ask('create', { game: 'kalah', listed: true }),
      ]);
      await Promise.all([seen(), host.ask('abort', { room })]);
      await host.ask('leave', { room });
    }
  });
  for (const visitor of visitors) visitor.close();
  return [(1e6 * meter.totalCpu) / (2 * ROUNDS), bytes / (2 * ROUNDS)];
}

/** @param {import('../trial.js').Context} context */
export async function run(context) {
  await makeRooms(context.port, 500, 'waiting');
  const [fewUs, fewBytes] = await costOfChanges(context);
  await makeRooms(context.port, 4500, 'waiting');
  const [manyUs, manyBytes] = await costOfChanges(context);
  return { fewUs, manyUs, fewBytes, manyBytes };
}
