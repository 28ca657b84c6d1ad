import { HEIGHT, type Place, perspectiveOf, THICKNESS, viewBoxOf, WIDTH } from './geometry';
import './tile.css';

/** From the table upward. Stronger steps than the tiles' own, to tell layers apart when small. */
const TINTS = ['#dcb672', '#ebd19a', '#f6e6bf', '#fcf4de', '#fff'];

/** A layout without faces, or those of its places that are `left`. */
export function Silhouette({ places, left = places }: { places: Place[]; left?: Place[] }) {
  const { bounds, cornerOf } = perspectiveOf(places);
  const layers = [...new Set(left.map(([, , z]) => z))].sort((a, b) => a - b);
  return (
    <svg class="mj-picture" viewBox={viewBoxOf(bounds)} aria-hidden="true">
      {layers.map((layer) => {
        const outline = left
          .filter(([, , z]) => z === layer)
          .map(([x, y, z]) => `M${cornerOf({ x, y, z })}h${WIDTH}v${HEIGHT}h${-WIDTH}z`)
          .join('');
        return (
          <g key={layer} stroke="#6b4416" stroke-linejoin="round">
            <path d={outline} stroke-width={2 * THICKNESS} transform="translate(4 4)" />
            <path d={outline} stroke-width="3" fill={TINTS[layer] ?? TINTS.at(-1)} />
          </g>
        );
      })}
    </svg>
  );
}
