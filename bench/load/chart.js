#!/usr/bin/env node
// Draws the chart of docs/performance.md: `node chart.js < report.json > chart.svg`.
import { readFileSync } from 'node:fs';

const PANELS = [
  ['movesPerCpuSecondWithRedis', 'Moves per CPU-second, Redis included', 'more is better'],
  ['deliveriesPerCpuSecond', 'Deliveries per CPU-second to 1,000 spectators', 'more is better'],
  ['p99Ms', 'p99 latency at 1,000 moves a second, ms', 'less is better'],
  ['kibPerRoom', 'Memory per room, KiB', 'less is better'],
];
const BARS = [
  ['parlour', 'Parlour', '#1b6b50'],
  ['colyseus-redis', 'Colyseus + Redis', '#a79f90'],
];
const [WIDTH, LEFT, LONGEST, PANEL, ROW] = [640, 140, 400, 96, 26];

const { rows } = JSON.parse(readFileSync(0, 'utf8'));
const panels = PANELS.flatMap(([figure, title, direction], panel) => {
  const { cells } = rows.find((row) => row.figure === figure);
  const scale = LONGEST / Math.max(...BARS.map(([target]) => cells[target].max));
  const top = 28 + panel * PANEL;
  const bars = BARS.flatMap(([target, name, colour], row) => {
    const { median, min, max } = cells[target];
    const [x, from, to] = [median, min, max].map((value) => Math.round(LEFT + value * scale));
    const y = top + 10 + row * ROW;
    const label = median.toLocaleString('en-US', { maximumSignificantDigits: 3 });
    return [
      `<text x="${LEFT - 8}" y="${y + 15}" text-anchor="end">${name}</text>`,
      `<rect x="${LEFT}" y="${y}" width="${x - LEFT}" height="20" rx="3" fill="${colour}"/>`,
      `<path d="M${from} ${y + 6}v8m0-4H${to}m0-4v8" stroke="#2a2118"/>`,
      `<text x="${to + 8}" y="${y + 15}">${label}</text>`,
    ];
  });
  const heading = `<tspan font-weight="bold">${title}</tspan> (${direction})`;
  return [`<text x="16" y="${top}">${heading}</text>`, ...bars];
});

const size = `width="${WIDTH}" height="${PANELS.length * PANEL + 12}"`;
console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#2a2118">`,
    '<title>Parlour against Colyseus with Redis: medians, with the range of the runs</title>',
    `<rect ${size} rx="8" fill="#fbf8f1"/>`,
    ...panels,
    '</svg>',
  ].join('\n'),
);
