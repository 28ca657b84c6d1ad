// Starts pinned child processes, and ends them by id however the driver exits.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { treePids } from './usage.js';

/** @type {Map<number, Promise<unknown>>} each child's id, and its exit */
const children = new Map();
/** @type {Set<string>} */
const folders = new Set();

/** @param {number} core */
export function pinSelf(core) {
  execFileSync('taskset', ['-a', '-p', '-c', String(core), String(process.pid)]);
}

/** A folder that is removed when the children are ended. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-bench-'));
  folders.add(folder);
  return folder;
}

/**
 * @param {string[]} command
 * @param {number} core
 * @param {(error: Error) => void} fail called if the process ends by itself
 * @returns {number} its id
 */
export function launch(command, core, fail) {
  // PARLOUR_HOST and its like would change what is measured, and where it listens.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('PARLOUR_')),
  );
  // Or a build without bytecode would compile itself anew at each start, which no installed one does.
  delete env.PYTHONDONTWRITEBYTECODE;
  // With --pdeathsig the kernel ends the child even if the driver is killed outright.
  const child = spawn(
    'setpriv',
    ['--pdeathsig', 'KILL', 'taskset', '-c', String(core), ...command],
    {
      env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  child.on('error', fail);
  const { pid } = child;
  if (pid === undefined) throw new Error('cannot run setpriv (util-linux)');
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  child.on('close', (code, signal) => {
    if (children.has(pid))
      fail(new Error(`ended (${signal ?? code}): ${command.join(' ')}\n${log}`));
  });
  children.set(pid, new Promise((resolve) => child.on('exit', resolve)));
  return pid;
}

/** Kills one child outright. @param {number} pid */
export async function kill(pid) {
  const exit = children.get(pid);
  children.delete(pid);
  process.kill(pid, 'SIGKILL');
  await exit;
}

function killAll() {
  for (const pid of [...children.keys()].reverse().flatMap(treePids)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
  children.clear();
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  folders.clear();
}

export async function stopAll() {
  const exits = [...children.values()];
  killAll();
  await Promise.all(exits);
}

process.on('exit', killAll);
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
