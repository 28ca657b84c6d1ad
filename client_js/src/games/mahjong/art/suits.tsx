import { DIGITS, Glyph, Index, MYRIAD, NUMERALS } from './glyphs';
import { BLACK, BLUE, GOLD, GREEN, IVORY, RED } from './inks';

/** A pip's centre, its ink, and for a cane its slant in degrees. */
type Pip = [x: number, y: number, ink: string, slant?: number];

const row = (y: number, ink: string, ...xs: number[]) => xs.map((x): Pip => [x, y, ink]);
const column = (x: number, ink: string, ...ys: number[]) => ys.map((y): Pip => [x, y, ink]);

/** From two upward: the size of a pip, and the pips. */
// biome-ignore format: one line for each face
const COINS: [radius: number, ...Pip[]][] = [
  [13, [30, 23, GREEN], [30, 55, BLUE]],
  [10, [16, 17, BLUE], [30, 39, RED], [44, 61, GREEN]],
  [10.5, [17.5, 23, BLUE], [42.5, 23, GREEN], [17.5, 55, GREEN], [42.5, 55, BLUE]],
  [9.5, [16, 18, BLUE], [44, 18, GREEN], [30, 39, RED], [16, 60, GREEN], [44, 60, BLUE]],
  [9, ...row(16, GREEN, 19, 41), ...row(42, RED, 19, 41), ...row(62, RED, 19, 41)],
  [7.4, [13.5, 13, GREEN], [30, 20, GREEN], [46.5, 27, GREEN], ...row(47, RED, 20, 40), ...row(64, RED, 20, 40)],
  [7.6, ...column(20, BLUE, 13.5, 30.5, 47.5, 64.5), ...column(40, BLUE, 13.5, 30.5, 47.5, 64.5)],
  [7.6, ...row(17, BLUE, 13, 30, 47), ...row(39, RED, 13, 30, 47), ...row(61, GREEN, 13, 30, 47)],
];

// biome-ignore format: one line for each face
const CANES: [length: number, ...Pip[]][] = [
  [27, [30, 22, BLUE], [30, 56, GREEN]],
  [27, [30, 22, BLUE], ...row(56, GREEN, 18, 42)],
  [27, [19, 22, BLUE], [41, 22, GREEN], [19, 56, GREEN], [41, 56, BLUE]],
  [27, [14, 22, GREEN], [46, 22, BLUE], [30, 39, RED], [14, 56, BLUE], [46, 56, GREEN]],
  [27, ...row(22, GREEN, 14, 30, 46), ...row(56, BLUE, 14, 30, 46)],
  [17, [30, 16, RED], ...row(39, GREEN, 14, 46), ...row(62, GREEN, 14, 46), ...column(30, BLUE, 39, 62)],
  [25, ...row(21, GREEN, 10, 50), [23.5, 23, GREEN, 24], [36.5, 23, GREEN, -24], ...row(57, BLUE, 10, 50), [23.5, 55, BLUE, -24], [36.5, 55, BLUE, 24]],
  [17, ...column(14, GREEN, 16, 39, 62), ...column(30, RED, 16, 39, 62), ...column(46, BLUE, 16, 39, 62)],
];

function Rosette() {
  return (
    <g transform="translate(30 39)">
      <circle r="23.5" fill={GREEN} />
      <circle r="19.1" stroke={IVORY} stroke-width="3.4" stroke-dasharray="0 6" />
      <circle r="14" fill={BLUE} stroke={IVORY} stroke-width="2" />
      <circle r="8.5" fill={RED} stroke={IVORY} stroke-width="2" />
      <rect x="-2.6" y="-2.6" width="5.2" height="5.2" fill={IVORY} />
    </g>
  );
}

export function Circles({ rank }: { rank: number }) {
  const [radius = 0, ...pips] = COINS[rank - 2] ?? [];
  if (rank === 1) return <Rosette />;
  return pips.map(([x, y, ink]) => (
    <g key={`${x} ${y}`} transform={`translate(${x} ${y}) scale(${radius / 10})`}>
      <circle r="10" fill={ink} />
      <circle r="5.2" stroke={IVORY} stroke-width="2" />
    </g>
  ));
}

function Bird() {
  return (
    <>
      <path d="M8 66Q30 60 53 64M28 52l-1 10M34 51l1 11" stroke="#7a4a1d" stroke-width="2.4" />
      <path d="M36 44Q52 50 55 72Q42 62 33 50Z" fill={BLUE} />
      <path d="M38 41Q54 42 57 58Q46 54 36 48Z" fill={RED} />
      <path d="M13 22C13 9 31 9 31 22C42 27 46 40 43 50C30 58 11 48 15 29Z" fill={GREEN} />
      <path d="M15 29C12 44 22 52 32 53C22 46 20 38 21 29Z" fill={GOLD} />
      <path d="M26 29Q41 30 45 51Q26 47 26 29Z" fill={BLUE} stroke={IVORY} stroke-width="1.2" />
      <path d="M14 18L5 22L14 25ZM22 13Q22 5 30 4Q27 8 27 10Q31 6 36 8Q30 11 28 16Z" fill={RED} />
      <circle cx="20.5" cy="20" r="2.4" fill={BLACK} stroke={IVORY} stroke-width="1.4" />
    </>
  );
}

export function Bamboo({ rank }: { rank: number }) {
  const [length = 0, ...pips] = CANES[rank - 2] ?? [];
  if (rank === 1) return <Bird />;
  const end = length / 2;
  const side = (way: number) => `q${-3 * way} ${(end / 2) * way} 0 ${end * way}`.repeat(2);
  const cane = `M-4.2 ${-end}h8.4${side(1)}h-8.4${side(-1)}z`;
  return pips.map(([x, y, ink, slant = 0]) => (
    <g key={`${x} ${y}`} transform={`translate(${x} ${y}) rotate(${slant})`}>
      <path d={cane} fill={ink} stroke={ink} stroke-width="1.6" />
      <path d={`M0 ${2.5 - end}V-3M0 3V${end - 2.5}M-3 0h6`} stroke={IVORY} stroke-width="1.1" />
    </g>
  ));
}

export function Characters({ rank }: { rank: number }) {
  return (
    <>
      <Index strokes={DIGITS[rank - 1] ?? ''} ink={BLUE} />
      <Glyph strokes={NUMERALS[rank - 1] ?? ''} box={[19, 8, 33, 25]} ink={BLACK} weight={13} />
      <Glyph strokes={MYRIAD} box={[12, 38, 37, 33]} ink={RED} weight={8.5} />
    </>
  );
}
