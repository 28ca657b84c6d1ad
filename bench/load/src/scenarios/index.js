import * as archive from './archive.js';
import * as eightNodes from './eight-nodes.js';
import * as fanout from './fanout.js';
import * as hog from './hog.js';
import * as latency from './latency.js';
import * as lobby from './lobby.js';
import * as memory from './memory.js';
import * as scale from './scale.js';
import * as throughput from './throughput.js';

/**
 * @typedef {object} Scenario
 * @property {Record<string, string>} figures the label of each result that `run` returns
 * @property {Record<string, string>} [checks] the same for figures that only show whether a run was sound
 * @property {number} [nodes] how many servers share the Redis
 * @property {boolean} [rateLimits] whether the server runs with them
 * @property {(context: import('../trial.js').Context) => Promise<Record<string, number>>} run
 */

/** @type {Record<string, Scenario>} */
export const SCENARIOS = {
  throughput,
  latency,
  fanout,
  memory,
  'two-nodes': { ...throughput, nodes: 2 },
  'eight-nodes': eightNodes,
  scale,
  lobby,
  archive,
  hog,
};

/** The rest speak Parlour's protocol only. */
export const DEFAULT_SCENARIOS = ['throughput', 'latency', 'fanout', 'memory'];
