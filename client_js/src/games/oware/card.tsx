import { t } from '@lingui/core/macro';
import { Cover } from '../kalah/cover';
import type { GameCard } from '../module';

export default {
  get blurb() {
    return t`The Mancala of West Africa: capture twos and threes, and never starve your rival.`;
  },
  Picture: () => <Cover look="oware" ring={[5, 2, 7, 3, 4, 0, 0, 0, 2, 6, 1, 3, 5, 10]} />,
} satisfies GameCard;
