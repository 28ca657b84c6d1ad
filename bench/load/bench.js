#!/usr/bin/env node
// Runs the chosen scenarios against the chosen targets, interleaved, and prints the report.
import { readOptions } from './src/options.js';
import { markdown, summarise } from './src/report.js';
import { pinSelf } from './src/system/processes.js';
import { runTrial } from './src/trial.js';

const options = readOptions(process.argv.slice(2));
pinSelf(options.driverCore);

/** @type {import('./src/report.js').Trial[]} */
const trials = [];
/** @type {string | undefined} */
let failure;
let label = '';

try {
  for (let repeat = 0; repeat < options.repeats; repeat++) {
    // Rotated, so that no target always runs first.
    const shift = repeat % options.targets.length;
    const order = [...options.targets.slice(shift), ...options.targets.slice(0, shift)];
    for (const scenario of options.scenarios) {
      for (const target of order) {
        label = `[${repeat + 1}/${options.repeats}] ${scenario} ${target}`;
        console.error(label);
        trials.push({
          scenario,
          target,
          repeat,
          figures: await runTrial(scenario, target, options),
        });
      }
    }
  }
} catch (error) {
  failure = `${label}: ${error instanceof Error ? error.message : error}`;
  console.error(`FAILED ${failure}`);
}

const report = summarise(trials, options, failure);
const text = options.json ? JSON.stringify(report, null, 2) : markdown(report);
process.stdout.write(`${text}\n`, () => process.exit(failure ? 1 : 0));
