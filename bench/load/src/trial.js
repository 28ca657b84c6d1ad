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
 * @property {() => Promise<void>} killAndRestart
 * @property {() => number} pid the server's
 * @property {number} port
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
  const port = await freePort();
  const rateLimits = SCENARIOS[scenario].rateLimits ?? target.rateLimits ?? false;
  const command = target.command(port, redis?.url ?? '', options, rateLimits);
  let cpuOfKilled = 0;
  let pid = launch(command, options.serverCore, fail);
  await untilHealthy(port);

  /** @type {Context} */
  const context = {
    client: target.client(port, fail, rateLimits),
    pid: () => pid,
    seed: options.seed,
    quick: options.quick,
    port,
    async killAndRestart() {
      cpuOfKilled += treeUsage(pid).cpu;
      await kill(pid);
      pid = launch(command, options.serverCore, fail);
      await untilHealthy(port);
    },
    async usage() {
      const redisWrites = (await redis?.writes()) ?? 0;
      const server = treeUsage(pid);
      const store = redis ? treeUsage(redis.pid) : { cpu: 0, rss: 0 };
      const { user, system } = process.cpuUsage();
      return {
        serverCpu: cpuOfKilled + server.cpu,
        redisCpu: store.cpu,
        driverCpu: (user + system) / 1e6,
        serverRss: server.rss,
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
