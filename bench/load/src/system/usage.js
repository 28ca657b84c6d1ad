// Reads CPU time and memory from /proc.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));

/** @param {number | string} pid @param {string} file @returns {string} empty if the process has gone */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

/** A detached child, all that share its SID, and their descendants. @param {number} root */
function tree(root) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const stat = read(pid, 'stat');
      if (!stat) return [];
      // From field 3 of proc(5) on. The four times are user and system, its own and its ended children's.
      const fields = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      const ticks = fields[11] + fields[12] + fields[13] + fields[14];
      return [{ pid: Number(pid), parent: fields[1], sid: fields[3], ticks }];
    });
  const members = new Set(all.filter((entry) => entry.sid === root));
  for (const member of members) {
    for (const entry of all) if (entry.parent === member.pid) members.add(entry);
  }
  return [...members];
}

/** @param {number} root */
export const treePids = (root) => tree(root).map((entry) => entry.pid);

/** @param {number} root @returns {{cpu: number, rss: number}} seconds and bytes */
export function treeUsage(root) {
  const usage = { cpu: 0, rss: 0 };
  for (const { pid, ticks } of tree(root)) {
    usage.cpu += ticks / TICKS_PER_SECOND;
    usage.rss += 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(read(pid, 'status'))?.[1] ?? 0);
  }
  return usage;
}

/** @param {number[]} cores @returns {number} seconds that they have spent idle, together */
export function idleSeconds(cores) {
  const lines = readFileSync('/proc/stat', 'latin1')
    .split('\n')
    .map((line) => line.split(' '));
  const own = lines.filter(([name]) => cores.some((core) => name === `cpu${core}`));
  return (
    own.reduce((ticks, fields) => ticks + Number(fields[4]) + Number(fields[5]), 0) /
    TICKS_PER_SECOND
  );
}

/** The cores that this process may run on. */
export function allowedCores() {
  const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(read('self', 'status'))?.[1] ?? '0';
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
}
