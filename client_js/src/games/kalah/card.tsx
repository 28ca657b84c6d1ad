import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';
import { Cover } from './cover';

export default {
  get blurb() {
    return t`The classic Mancala: sow stones, earn extra turns and fill your store.`;
  },
  Picture: () => <Cover look="kalah" ring={[0, 0, 3, 5, 2, 6, 13, 4, 1, 7, 3, 4, 0, 0]} />,
} satisfies GameCard;
