import { t } from '@lingui/core/macro';
import { formatNumber, unmirrored } from '../i18n/formats';
import type { RatingFrame } from '../wire/protocol';
import { classes } from './button';
import './rating.css';

export function leaderboardPath(game: string): string {
  return `leaderboard?${new URLSearchParams({ game })}`;
}

/** "1662", or "1662?" while it is provisional. */
export function ratingText({ rating, provisional }: { rating: number; provisional?: boolean }) {
  const digits = formatNumber(Math.round(rating), { useGrouping: false });
  return unmirrored(provisional ? `${digits}?` : digits);
}

/** Between the two ratings as they are shown, so that the figures add up. */
function shownChange({ rating, change }: RatingFrame): number {
  return Math.round(rating) - Math.round(rating - (change ?? 0));
}

/** "+12", "−7" or "±0". */
export function changeText(frame: RatingFrame): string {
  const change = shownChange(frame);
  const sign = change ? (change > 0 ? '+' : '−') : '±';
  return unmirrored(sign + formatNumber(Math.abs(change)));
}

export function Rating({ of }: { of: RatingFrame }) {
  const change = shownChange(of);
  return (
    <span class="rating" title={of.provisional ? t`Provisional rating` : t`Rating`}>
      <span class="sr-only">{t`Rating`} </span>
      <span class="rating-value">{ratingText(of)}</span>
      {of.change != null && (
        <span class={classes('rating-change', change > 0 && 'gain', change < 0 && 'loss')}>
          {changeText(of)}
        </span>
      )}
    </span>
  );
}
