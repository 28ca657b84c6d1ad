// The wood of a mancala board. It uses no filters, which phones are slow to paint.
import { useId } from 'preact/hooks';
import type { Bowl, Layout } from './layout';

export type Look = 'kalah' | 'oware';

/** A bowl's outline as the attributes of a rect, shrunk by `inset`. */
export function outline({ x, y, width, height }: Bowl, inset = 0) {
  return {
    x: x - width / 2 + inset,
    y: y - height / 2 + inset,
    width: width - 2 * inset,
    height: height - 2 * inset,
    rx: Math.min(width, height) / 2 - inset,
  };
}

/** Lines of grain along a plank, which part around a knot. */
function grain(length: number, breadth: number, phase: number): string {
  let path = '';
  for (let line = 0, across = phase; across < breadth + 20; line++) {
    across += 7 + 6 * Math.sin(line * 2.4 + phase) + 4 * Math.sin(line * 0.7) ** 2;
    for (let along = 0; along < length + 24; along += 24) {
      const [dx, dy] = [(along - length * 0.63) / 130, (across - breadth * 0.5) / 60];
      const knot = 22 * Math.tanh(dy * 5) * Math.exp(-dx * dx - dy * dy);
      const drift = 5 * Math.sin(along / 140 + across / 90) + Math.sin(along / 37 + line);
      path += `${along ? 'L' : 'M'}${along} ${(across - 12 + knot + drift).toFixed(1)}`;
    }
  }
  return path;
}

const LOZENGES = 'm-18 0l6-8l12 16l12-16l6 8l-6 8l-12-16l-12 16z';

/** An Oware board is two carved halves that fold shut. Drawn lengthwise. */
function Hinges({ length, breadth, rim }: { length: number; breadth: number; rim: number }) {
  const [from, to, middle] = [124, length - 124, breadth / 2];
  const ornaments = [-200, -100, 0, 100, 200].flatMap((offset) =>
    [rim / 2, breadth - rim / 2].map((across) => `M${length / 2 + offset} ${across}${LOZENGES}`),
  );
  return (
    <>
      <path class="mancala-groove" d={ornaments.join('')} />
      <path class="mancala-seam" d={`M${from - 12} ${middle}H${to + 12}`} />
      {[-200, 200].map((offset) => (
        <g key={offset} class="mancala-hinge" transform={`translate(${length / 2 + offset})`}>
          <rect x={-15} y={middle - 13} width={30} height={26} rx={4} />
          <path d={`M-15 ${middle - 3}h30v6h-30zm10 0v6m10 0v-6`} />
        </g>
      ))}
    </>
  );
}

const SHADES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

export function Carving({ layout, look }: { layout: Layout; look: Look }) {
  const id = useId();
  const { width, height, upright } = layout;
  const [length, breadth] = upright ? [height, width] : [width, height];
  const slab = { width, height, rx: look === 'kalah' ? 54 : 30 };
  return (
    <g>
      <linearGradient id={`${id}face`} x2="0.35" y2="1">
        <stop class="mancala-light" />
        <stop class="mancala-mid" offset="1" />
      </linearGradient>
      <linearGradient id={`${id}edge`} x2="0" y2="1">
        <stop stop-color="#fff3d9" stop-opacity="0.7" />
        <stop stop-color="#2a1404" stop-opacity="0.25" offset="1" />
      </linearGradient>
      <linearGradient id={`${id}lip`} x2="0" y2="1">
        <stop stop-color="#2a1404" stop-opacity="0.4" />
        <stop stop-color="#fff3d9" stop-opacity="0.1" offset="0.55" />
        <stop stop-color="#fff3d9" stop-opacity="0.65" offset="1" />
      </linearGradient>
      <clipPath id={`${id}slab`}>
        <rect {...slab} />
      </clipPath>

      {[13, 15, 17, 19, 21].map((drop) => (
        <rect key={drop} {...slab} y={drop} opacity="0.07" />
      ))}
      <rect class="mancala-side" {...slab} y={11} />
      <rect {...slab} fill={`url(#${id}face)`} />
      <g clip-path={`url(#${id}slab)`}>
        <g transform={upright ? 'matrix(0 1 1 0 0 0)' : undefined}>
          <path class="mancala-figure" d={grain(length, breadth, 5)} />
          <path class="mancala-grain" d={grain(length, breadth, 0)} />
          {look === 'oware' && <Hinges length={length} breadth={breadth} rim={layout.rim} />}
        </g>
        <rect {...slab} fill="none" stroke={`url(#${id}edge)`} stroke-width="6" />
      </g>

      {layout.bowls.map((bowl) => (
        <g key={`${bowl.seat} ${bowl.pit}`}>
          <rect class="mancala-hollow" {...outline(bowl)} />
          {SHADES.map((shade) => (
            <rect
              key={shade}
              class="mancala-floor"
              {...outline(bowl, shade * 1.5 + shade ** 2 / 14)}
              transform={`translate(${shade * 0.25} ${shade * 0.95})`}
            />
          ))}
          <rect {...outline(bowl, -1)} fill="none" stroke={`url(#${id}lip)`} stroke-width="3" />
        </g>
      ))}
    </g>
  );
}
