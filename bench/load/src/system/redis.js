// A private Redis for one trial.
import { spawnSync } from 'node:child_process';
import { Redis } from 'ioredis';
import { freePort, HOST } from '../net/http.js';
import { launch, tempFolder } from './processes.js';

const CONNECT_TRIES = 200;

export function redisVersion() {
  return /v=(\S+)/.exec(
    spawnSync('redis-server', ['--version'], { encoding: 'utf8' }).stdout ?? '',
  )?.[1];
}

/** @param {string} fsync @param {number} core @param {(error: Error) => void} fail */
export async function startRedis(fsync, core, fail) {
  const port = await freePort();
  const pid = launch(
    [
      'redis-server',
      '--bind',
      HOST,
      '--port',
      String(port),
      '--dir',
      tempFolder(),
      '--appendonly',
      'yes',
      '--appendfsync',
      fsync,
      '--save',
      '',
    ],
    core,
    fail,
  );
  const url = `redis://${HOST}:${port}`;

  let ready = false;
  const redis = new Redis(url, {
    maxRetriesPerRequest: CONNECT_TRIES,
    retryStrategy: (tries) => (ready || tries > CONNECT_TRIES ? null : 25),
  });
  redis.on('error', () => {}); // refused until it listens; a real failure rejects the command
  await redis.ping();
  ready = true;

  return {
    pid,
    url,
    /** Changes made to the data so far. */
    async writes() {
      return Number(/rdb_changes_since_last_save:(\d+)/.exec(await redis.info('persistence'))?.[1]);
    },
    /** How often each command has run, inside scripts too. */
    async calls() {
      const lines = (await redis.info('commandstats')).matchAll(/cmdstat_(\S+):calls=(\d+)/g);
      return Object.fromEntries([...lines].map(([, name, calls]) => [name, Number(calls)]));
    },
  };
}
