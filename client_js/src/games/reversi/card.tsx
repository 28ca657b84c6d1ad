import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';
import { Art } from './art';

const BOARD = '..........xo.o...oxxxo..xxoxoo...oxooox...oxx......o............';

export default {
  get blurb() {
    return t`Trap your rival's discs between yours and turn them over. Most discs wins.`;
  },
  Picture: () => (
    <svg viewBox="-100 -70 600 450" aria-hidden="true">
      <g transform="rotate(-9 240 240)">
        <Art board={BOARD} />
      </g>
    </svg>
  ),
} satisfies GameCard;
