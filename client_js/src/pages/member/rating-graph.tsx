import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { formatDate } from '../../i18n/formats';
import { ratingText } from '../../ui/rating';

export interface GraphPoint {
  games: number;
  time: number;
  rating: number;
}

const START = 1500;
const STEPS = [10, 25, 50, 100, 200, 500, 1000];
const MOST_STEPS = 3;

/** Round figures, highest first, that take in all of `ratings`. */
function levelsFor(ratings: number[]): number[] {
  const [least, most] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const step = STEPS.find((size) => size * MOST_STEPS >= most - least) ?? 2000;
  const [bottom, top] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: top - bottom + 1 }, (_, n) => (top - n) * step);
}

/** Games are evenly spaced, since a club's come in bunches. Pointing at one names it. */
export function RatingGraph({ graph }: { graph: GraphPoint[] }) {
  const [pointed, setPointed] = useState<GraphPoint | null>(null);
  const [first, last] = [graph[0], graph.at(-1)];
  if (!first || !last) return null;
  const points = [{ ...first, games: 0, rating: START }, ...graph];
  const levels = levelsFor(points.map(({ rating }) => rating));
  const [top, bottom] = [Math.max(...levels), Math.min(...levels)];
  const x = ({ games }: GraphPoint) => (100 * games) / last.games;
  const y = (rating: number) => (100 * (top - rating)) / (top - bottom);
  const line = points.map((point) => `${x(point)},${y(point.rating)}`).join(' ');
  const marked = pointed ?? last;

  function point({ currentTarget, clientX }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distance = (to: GraphPoint) => Math.abs(x(to) - (100 * (clientX - left)) / width);
    setPointed(graph.reduce((a, b) => (distance(a) <= distance(b) ? a : b)));
  }

  return (
    <div class="rating-graph soft">
      <div
        class="rating-plot unmirrored"
        role="img"
        aria-label={t`The rating has gone from ${{ start: ratingText({ rating: START }) }} to ${{ rating: ratingText(last) }}.`}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(null)}
      >
        {levels.map((rating) => (
          <span key={rating} class="rating-level" style={{ top: `${y(rating)}%` }}>
            <span>{ratingText({ rating })}</span>
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        <span class="rating-dot" style={{ left: `${x(marked)}%`, top: `${y(marked.rating)}%` }} />
      </div>
      <p>
        {t`${{ rating: ratingText(marked) }} after game ${{ number: marked.games }}, on ${{ date: formatDate(marked.time) }}`}
      </p>
    </div>
  );
}
