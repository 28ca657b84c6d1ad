import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';
import { CENTRE, Glyph, WINDS } from './art/glyphs';
import { BLACK, BLUE, GREEN, IVORY, RED } from './art/inks';

// The home page is kept light, so these few faces stand in for the whole set.
const dragon = <Glyph strokes={CENTRE} box={[7, 11, 46, 55]} ink={RED} weight={13} />;
const wind = <Glyph strokes={WINDS.east} box={[8, 13, 44, 52]} ink={BLACK} weight={9} />;
const coins = (...spots: [number, number, string][]) =>
  spots.map(([x, y, ink]) => (
    <circle key={`${x} ${y}`} cx={x} cy={y} r="6.5" stroke={ink} stroke-width="6" />
  ));
const three = coins([16, 17, BLUE], [30, 39, RED], [44, 61, GREEN]);
const four = coins([18, 23, BLUE], [42, 23, GREEN], [18, 55, GREEN], [42, 55, BLUE]);
const canes = <path d="M19 12v20m22-20v20M19 46v20m22-20v20" stroke={GREEN} stroke-width="8" />;

// biome-ignore format: one line for each row
const TILES = [
  [0, 0, canes], [60, 0, four], [120, 0, three], [180, 0, dragon],
  [0, 78, three], [60, 78, wind], [120, 78, canes], [180, 78, four],
  [52, 31, dragon], [112, 31, wind],
] as const;

export default {
  get blurb() {
    return t`Clear the heap of tiles, one matching pair at a time.`;
  },
  Picture: () => (
    <svg viewBox="-36 -38 320 240" aria-hidden="true">
      <g transform="rotate(-6 124 82)" fill="none" stroke-linecap="round" stroke-linejoin="round">
        {TILES.map(([x, y, face]) => (
          <g key={`${x} ${y}`} transform={`translate(${x} ${y})`}>
            <rect x="8" y="8" width="68" height="86" rx="12" fill="#1e130633" />
            <rect x="2" y="2" width="66" height="84" rx="10" fill="#c47d20" stroke="#47290b" />
            <rect
              width="60"
              height="78"
              rx="6"
              fill={y % 78 ? IVORY : '#f1e7cd'}
              stroke="#6f5a37"
            />
            {face}
          </g>
        ))}
      </g>
    </svg>
  ),
} satisfies GameCard;
