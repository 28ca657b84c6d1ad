import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';
import { SIDE, Still } from './art';
import { START } from './chain';

function Picture() {
  return (
    <svg viewBox={`${(SIDE - 840) / 2} ${(SIDE - 630) / 2} 840 630`} aria-hidden="true">
      <Still almonds={START} />
    </svg>
  );
}

export default {
  get blurb() {
    return t`Jump almonds over each other until one is left in the middle.`;
  },
  Picture,
} satisfies GameCard;
