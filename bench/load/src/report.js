// Turns trials into medians, ranges and ratios, and those into Markdown.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { SCENARIOS } from './scenarios/index.js';
import { quantile } from './stats.js';
import { redisVersion } from './system/redis.js';

/**
 * @typedef {{scenario: string, target: string, repeat: number, figures: Record<string, number>}} Trial
 * @typedef {{median: number, min: number, max: number, ratio?: number}} Cell
 */

/** @param {string} name */
function installedVersion(name) {
  const manifest = new URL(`../node_modules/${name}/package.json`, import.meta.url);
  return JSON.parse(readFileSync(manifest, 'utf8')).version;
}

/** @param {Trial[]} trials of one scenario @param {string} figure @param {string} [baseline] */
function cellsOf(trials, figure, baseline) {
  /** @type {Record<string, Cell>} */
  const cells = {};
  for (const target of new Set(trials.map((trial) => trial.target))) {
    const values = trials
      .filter((trial) => trial.target === target)
      .map((trial) => trial.figures[figure]);
    cells[target] = {
      median: quantile(values, 0.5),
      min: Math.min(...values),
      max: Math.max(...values),
    };
  }
  const base = baseline ? cells[baseline]?.median : 0;
  if (base > 0) for (const cell of Object.values(cells)) cell.ratio = cell.median / base;
  return cells;
}

/** @param {Trial[]} trials @param {import('./options.js').Options} options @param {string} [failure] */
export function summarise(trials, options, failure) {
  const { targets, baseline, repeats, seed, quick, colyseusSync, pipelining } = options;
  const packages = ['@colyseus/core', 'boardgame.io', 'ioredis'];
  const rows = options.scenarios.flatMap((scenario) => {
    const own = trials.filter((trial) => trial.scenario === scenario);
    const { figures, checks } = SCENARIOS[scenario];
    return Object.entries({ ...figures, ...checks, otherLoad: 'other load, % of a core' }).map(
      ([figure, label]) => ({
        scenario,
        figure,
        label,
        cells: cellsOf(own, figure, figure in figures ? baseline : undefined),
      }),
    );
  });
  return {
    failure,
    settings: { targets, baseline, repeats, seed, quick, colyseusSync, pipelining },
    machine: cpus()[0]?.model,
    versions: {
      node: process.versions.node,
      redis: redisVersion(),
      ...Object.fromEntries(packages.map((name) => [name, installedVersion(name)])),
    },
    rows,
    trials,
  };
}

/** @param {number} value */
const digits = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** @param {Cell | undefined} cell @param {boolean} isBaseline */
function format(cell, isBaseline) {
  if (!cell) return '-';
  const range = cell.min === cell.max ? '' : ` (${digits(cell.min)}–${digits(cell.max)})`;
  const ratio = isBaseline || cell.ratio === undefined ? '' : ` **×${cell.ratio.toFixed(2)}**`;
  return digits(cell.median) + range + ratio;
}

/** @param {ReturnType<typeof summarise>} report */
export function markdown({
  failure,
  settings: { targets, baseline, repeats, quick },
  machine,
  versions,
  rows,
}) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(' | ')} |`;
  return [
    ...(failure ? [`**Incomplete.** ${failure.split('\n')[0]}`, ''] : []),
    line(['scenario', 'figure', ...targets]),
    line(['---', '---', ...targets.map(() => '---:')]),
    ...rows.map(({ scenario, label, cells }) =>
      line([
        scenario,
        label,
        ...targets.map((target) => format(cells[target], target === baseline)),
      ]),
    ),
    '',
    `Median (min–max) of ${repeats}${quick ? ', quick mode' : ''}; × is the ratio to ${baseline}.`,
    `${machine}; ${Object.entries(versions)
      .map((entry) => entry.join(' '))
      .join(', ')}.`,
  ].join('\n');
}
