// What only a rated room shows, so that other rooms need not load it.
import { t } from '@lingui/core/macro';
import { changeText, ratingText } from '../../ui/rating';
import type { StateFrame } from '../../wire/protocol';

export { Rating } from '../../ui/rating';

export const fact = () => t`Rated`;

/** A player hears of their own rating. Everyone's is on the plates. */
export function resultNote({ result, ratings, seats }: StateFrame, seat: number | null) {
  if (result?.reason === 'aborted' && !seats.includes(null)) return t`No rating has changed.`;
  const own = ratings?.[seat ?? -1];
  if (own?.change == null) return null;
  return t`Your rating is now ${{ rating: ratingText(own) }} (${{ change: changeText(own) }}).`;
}
