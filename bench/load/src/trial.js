// One trial: a fresh server (and Redis), one scenario, and the clean-up.
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, HOST, isHealthy } from './net/http.js';
import { probeValidation } from './probe.js';
import { SCENARIOS } from './scenarios/index.js';
import { kill, launch, stopAll } from './system/processes.js';
import { startRedis } from './system/redis.js';
import { idleSeconds, treeUsage } from './system/usage.js';
import { TARGETS } from './targets.js';

/**
 * Running totals. CPU is in seconds, RSS in bytes.
 * @typedef {Record<'serverCpu' | 'redisCpu' | 'driverCpu' | 'serverRss' | 'redisRss' | 'redisWrites', number>} Usage
 *
 * What a scenario works with.
 * @typedef {object} Context
 * @property {import('./clients/types.js').Client} client
 * @property {() => Promise<Usage>} usage
 * @property {() => Promise<Record<string, number>>} redisCalls how often Redis has run each command
 * @property {() => Promise<void>} killAndRestart of the first node, like `pid` and `port`
 * @property {() => number} pid
 * @property {number} port
 * @property {number[]} ports every node's
 * @property {number} seed
 * @property {boolean} quick
 */

const TRIAL_SECONDS = 180;
const QUICK_TRIAL_SECONDS = 19;
const READY_POLLS = 3000;

/** @param {number} port */
async function untilHealthy(port) {
  for (let poll = 0; poll < READY_POLLS; poll++) {
    if (await isHealthy(port)) return;
    await sleep(10);
  }
  throw new Error(`${HOST}:${port}/healthz never answered 200`);
}

/**
 * Returns the scenario's figures, and how much of a core went to anything else meanwhile.
 * @param {string} scenario
 * @param {Context} context
 * @param {import('./targets.js').Target} target
 * @param {number[]} cores
 */
async function runScenario(scenario, context, target, cores) {
  const sample = async () => {
    const { serverCpu, redisCpu, driverCpu, redisWrites } = await context.usage();
    const accounted = serverCpu + redisCpu + driverCpu + idleSeconds(cores);
    return { redisWrites, accounted, time: performance.now() / 1000 };
  };
  const before = await sample();
  const figures = await SCENARIOS[scenario].run(context);
  const after = await sample();
  if (target.fsync && after.redisWrites === before.redisWrites) {
    throw new Error('the server wrote nothing to Redis');
  }
  const otherLoad =
    cores.length - (after.accounted - before.accounted) / (after.time - before.time);
  return { ...figures, otherLoad: Math.max(0, Math.round(100 * otherLoad)) };
}

/**
 * @param {string} scenario
 * @param {import('./targets.js').Target} target
 * @param {import('./options.js').Options} options
 * @param {(error: Error) => void} fail
 */
async function measure(scenario, target, options, fail) {
  const redis = target.fsync ? await startRedis(target.fsync, options.serverCore, fail) : undefined;
  const { nodes = 1, rateLimits = target.rateLimits ?? false } = SCENARIOS[scenario];
  /** @param {number} port */
  async function start(port) {
    const command = target.command(port, redis?.url ?? '', options, rateLimits);
    const pid = launch(command, options.serverCore, fail);
    await untilHealthy(port);
    return pid;
  }
  /** @type {number[]} */
  const ports = [];
  /** @type {number[]} */
  const pids = [];
  while (pids.length < nodes) {
    ports.push(await freePort());
    pids.push(await start(ports[pids.length]));
  }
  let cpuOfKilled = 0;

  /** @type {Context} */
  const context = {
    client: target.client(ports, fail, rateLimits),
    pid: () => pids[0],
    seed: options.seed,
    quick: options.quick,
    port: ports[0],
    ports,
    redisCalls: async () => (await redis?.calls()) ?? {},
    async killAndRestart() {
      cpuOfKilled += treeUsage(pids[0]).cpu;
      await kill(pids[0]);
      pids[0] = await start(ports[0]);
    },
    async usage() {
      const redisWrites = (await redis?.writes()) ?? 0;
      const servers = pids.map(treeUsage);
      const store = redis ? treeUsage(redis.pid) : { cpu: 0, rss: 0 };
      const { user, system } = process.cpuUsage();
      return {
        serverCpu: servers.reduce((sum, { cpu }) => sum + cpu, cpuOfKilled),
        redisCpu: store.cpu,
        driverCpu: (user + system) / 1e6,
        serverRss: servers.reduce((sum, { rss }) => sum + rss, 0),
        redisRss: store.rss,
        redisWrites,
      };
    },
  };
  await probeValidation(context);
  return runScenario(scenario, context, target, [options.serverCore, options.driverCore]);
}

/**
 * @param {string} scenario
 * @param {string} target
 * @param {import('./options.js').Options} options
 * @returns {Promise<Record<string, number>>}
 */
export async function runTrial(scenario, target, options) {
  const seconds = options.quick && scenario === 'throughput' ? QUICK_TRIAL_SECONDS : TRIAL_SECONDS;
  let timer;
  try {
    return await new Promise((resolve, fail) => {
      timer = setTimeout(() => fail(new Error(`not finished after ${seconds} s`)), seconds * 1000);
      measure(scenario, TARGETS[target], options, fail).then(resolve, fail);
    });
  } finally {
    clearTimeout(timer);
    await stopAll();
  }
}
