// How every board marks a review's advice: shapes in a group of class `advice advice-<kind>`.
import './advice.css';

const SIGNS = { best: 'M-7 0.5l4.5 4.5 9.5-10', worse: 'M-5.5-5.5l11 11m0-11l-11 11' };

/** A tick or a cross, so that the two don't differ by colour alone. */
export function AdviceBadge({ kind, x, y }: { kind: keyof typeof SIGNS; x: number; y: number }) {
  return (
    <g class="advice-badge" transform={`translate(${x} ${y})`}>
      <circle r="15" />
      <path d={SIGNS[kind]} />
    </g>
  );
}
