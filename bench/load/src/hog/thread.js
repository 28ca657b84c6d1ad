// Runs one load and watches the server's memory, away from the thread that times the moves.
import { setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { treeUsage } from '../system/usage.js';
import { LOADS } from './loads.js';

const { load, setting, pid } = workerData;
setPriority(19); // On Linux, of this thread alone.
const reportMemory = () => parentPort?.postMessage(treeUsage(pid).rss);
reportMemory();
setInterval(reportMemory, 250);
LOADS[load].start(setting);
