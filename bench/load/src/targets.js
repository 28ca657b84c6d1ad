// The servers under test: how to start each, and how to talk to it.
import { fileURLToPath } from 'node:url';
import { boardgameioClient } from './clients/boardgameio.js';
import { colyseusClient } from './clients/colyseus.js';
import { parlourClient } from './clients/parlour.js';
import { tempFolder } from './system/processes.js';

/**
 * @typedef {object} Target
 * @property {'everysec' | 'always'} [fsync] how its Redis syncs, if it has one
 * @property {boolean} [rateLimits]
 * @property {(port: number, redisUrl: string, options: import('./options.js').Options, rateLimits: boolean) => string[]} command
 * @property {import('./clients/types.js').ClientFactory} client
 */

/** @param {string} file @param {...(string | number)} args */
function peer(file, ...args) {
  const path = fileURLToPath(new URL(`../peers/${file}`, import.meta.url));
  return ['env', 'NODE_ENV=production', process.execPath, path, ...args.map(String)];
}

/**
 * @param {'parlour' | 'other'} build the option that holds its command
 * @param {Target['fsync']} [fsync]
 * @returns {Target}
 */
function parlour(build, fsync) {
  return {
    fsync,
    // Through a shell, so that the command may have several words.
    command: (port, redisUrl, options, rateLimits) => [
      'sh',
      '-c',
      `exec ${options[build]} "$@"`,
      'sh',
      'serve',
      '--port',
      String(port),
      ...(fsync ? ['--redis', redisUrl] : ['--data', tempFolder()]),
      ...(rateLimits ? [] : ['--no-rate-limits']),
    ],
    client: parlourClient,
  };
}

/** @type {Record<string, Target>} */
export const TARGETS = {
  'colyseus-memory': {
    command: (port, _, options) => peer('colyseus.js', port, options.colyseusSync),
    client: colyseusClient,
  },
  'colyseus-redis': {
    fsync: 'everysec',
    command: (port, url, options) =>
      peer('colyseus.js', port, options.colyseusSync, url, options.pipelining),
    client: colyseusClient,
  },
  boardgameio: {
    command: (port) => peer('boardgameio.js', port),
    client: boardgameioClient,
  },
  parlour: parlour('parlour', 'everysec'),
  'parlour-fsync': parlour('parlour', 'always'),
  'parlour-sqlite': parlour('parlour'),
  'parlour-limits': { ...parlour('parlour', 'everysec'), rateLimits: true },
  'parlour-other': parlour('other', 'everysec'),
};

export const DEFAULT_TARGETS = ['colyseus-memory', 'colyseus-redis', 'boardgameio', 'parlour'];
