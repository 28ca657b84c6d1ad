import { t } from '@lingui/core/macro';
import { useId } from 'preact/hooks';
import { GRADE_SIGNS, type Verdict } from './words';

/** Leaves room at the top and bottom for a mark on a decided game. */
const REACH = 40;

interface Props {
  /** For each position so far, from -1 to 1, where 1 is a sure win for the first seat. */
  standings: number[];
  plies: number;
  ply: number;
  marked: Verdict[];
  colours: string[];
  /** The present position in words. */
  caption: string;
  onGo(ply: number): void;
}

const height = (standing: number) => 50 - REACH * standing;

/** Who stood better, under an unseen slider that takes clicks, drags and keys. */
export function Graph({ standings, plies, ply, marked, colours, caption, onGo }: Props) {
  const id = useId();
  const across = (at: number) => (100 * at) / plies;
  const line = standings.map((standing, at) => `${across(at)},${height(standing)}`).join(' ');
  const area = `0,50 ${line} ${across(Math.max(0, standings.length - 1))},50`;
  return (
    <div class="review-graph unmirrored">
      <div class="review-plot" aria-hidden="true">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {[0, 1].map((seat) => (
            <g key={seat}>
              <clipPath id={`${id}side${seat}`}>
                <rect y={50 * seat} width="100" height="50" />
              </clipPath>
              <polygon points={area} fill={colours[seat]} clip-path={`url(#${id}side${seat})`} />
            </g>
          ))}
          <path class="review-level" d="M0 50H100" />
          <polyline points={line} />
          <path class="review-cursor" d={`M${across(ply)} 0V100`} />
        </svg>
        {marked.map(({ ply, grade, standing }) => (
          <span
            key={ply}
            class={`review-sign review-${grade}`}
            style={{ left: `${across(ply)}%`, top: `${height(standing[0])}%` }}
            data-sign={grade && GRADE_SIGNS[grade]}
          />
        ))}
      </div>
      <input
        type="range"
        min={0}
        max={plies}
        value={ply}
        aria-label={t`Who stood better`}
        aria-valuetext={ply ? t`After move ${ply}: ${caption}` : t`At the start: ${caption}`}
        onInput={({ currentTarget }) => onGo(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
