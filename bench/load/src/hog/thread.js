// Runs one load and watches the server's memory, away from the thread that times the moves.
import { execFileSync } from 'node:child_process';
import { readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { treeUsage } from '../system/usage.js';
import { LOADS } from './loads.js';

const { load, setting, pid } = workerData;
// It shares a core with the timing thread. Niceness alone would let it finish a turn of 4 ms first.
execFileSync('chrt', ['--idle', '--pid', '0', basename(readlinkSync('/proc/thread-self'))]);
const reportMemory = () => parentPort?.postMessage(treeUsage(pid).rss);
reportMemory();
setInterval(reportMemory, 250);
LOADS[load].start(setting);
