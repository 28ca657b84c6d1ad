// The command line.
import { parseArgs } from 'node:util';
import { DEFAULT_SCENARIOS, SCENARIOS } from './scenarios/index.js';
import { allowedCores } from './system/usage.js';
import { DEFAULT_TARGETS, TARGETS } from './targets.js';

/**
 * @typedef {object} Options
 * @property {string[]} scenarios
 * @property {string[]} targets
 * @property {string} baseline the target that ratios are taken against
 * @property {number} repeats
 * @property {number} seed
 * @property {string} parlour the command that starts parlour
 * @property {string} other the command that starts parlour-other
 * @property {string} colyseusSync
 * @property {string} pipelining
 * @property {number} serverCore
 * @property {number} driverCore
 * @property {boolean} quick
 * @property {boolean} json
 */

const USAGE = `Usage: node bench.js [options]
  --scenarios A,B    ${Object.keys(SCENARIOS).join(', ')} (the first four)
  --targets A,B      ${Object.keys(TARGETS).join(', ')} (the first four)
  --baseline T       ratios are against this target (colyseus-redis, else the first)
  --repeats N        1 to 50 (3)
  --seed N           chooses the games (1)
  --parlour CMD      starts parlour ($BENCH_PARLOUR, else "parlour")
  --other CMD        starts parlour-other, a second build to compare with
  --colyseus-sync S  message or schema (message)
  --pipelining P     on or off: ioredis's auto-pipelining in colyseus-redis (off)
  --quick            one short throughput run of colyseus-redis and parlour;
                     halves hog, and runs scale at a tenth of its size
  --json             print JSON, with every trial, in place of Markdown`;

/** @param {string} problem @returns {never} */
function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

/** @param {string} name @param {string[]} known */
function oneOf(name, known) {
  return known.includes(name) ? name : refuse(`"${name}" is not one of ${known.join(', ')}`);
}

/** @param {string} list @param {string[]} known */
function someOf(list, known) {
  return [...new Set(list.split(','))].map((name) => oneOf(name, known));
}

/** @param {string} text @param {number} min @param {number} max */
function integer(text, min, max) {
  const value = Number(text);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse(`"${text}" is not a whole number from ${min} to ${max}`);
}

/** @param {string[]} args */
function parse(args) {
  const text = /** @type {const} */ ({ type: 'string' });
  const flag = /** @type {const} */ ({ type: 'boolean' });
  const options = {
    scenarios: text,
    targets: text,
    baseline: text,
    repeats: text,
    seed: text,
    parlour: text,
    other: text,
    'colyseus-sync': text,
    pipelining: text,
    quick: flag,
    json: flag,
    help: flag,
  };
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    return refuse(/** @type {Error} */ (error).message);
  }
}

/** @param {string[]} args @returns {Options} */
export function readOptions(args) {
  const given = parse(args);
  if (given.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const quick = given.quick ?? false;
  const targets = someOf(
    given.targets ?? (quick ? 'colyseus-redis,parlour' : DEFAULT_TARGETS.join()),
    Object.keys(TARGETS),
  );
  const cores = allowedCores();
  if (cores.length < 2) refuse('Two cores are needed: one for the server, one for the driver');
  return {
    scenarios: someOf(
      given.scenarios ?? (quick ? 'throughput' : DEFAULT_SCENARIOS.join()),
      Object.keys(SCENARIOS),
    ),
    targets,
    baseline: oneOf(
      given.baseline ?? (targets.includes('colyseus-redis') ? 'colyseus-redis' : targets[0]),
      targets,
    ),
    repeats: integer(given.repeats ?? (quick ? '1' : '3'), 1, 50),
    seed: integer(given.seed ?? '1', 0, 2 ** 32 - 1),
    parlour: given.parlour ?? process.env.BENCH_PARLOUR ?? 'parlour',
    other: given.other ?? 'parlour',
    colyseusSync: oneOf(given['colyseus-sync'] ?? 'message', ['message', 'schema']),
    pipelining: oneOf(given.pipelining ?? 'off', ['on', 'off']),
    serverCore: cores[0],
    driverCore: cores[cores.length - 1],
    quick,
    json: given.json ?? false,
  };
}
