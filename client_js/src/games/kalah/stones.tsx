import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Look } from './carving';
import { heap, type Layout, type Point, spiral } from './layout';
import type { Scene } from './scenes';

/** The glow, body and edge of each kind: glass pebbles for Kalah, nickernuts for Oware. */
const TINTS: Record<Look, string[][]> = {
  kalah: [
    ['#a8f0e4', '#22a99a', '#0b5a55'],
    ['#ffe9a3', '#f2b124', '#96590a'],
    ['#ffb9a6', '#e1513a', '#7f1c12'],
    ['#bcd9ff', '#4383e0', '#1a3a85'],
    ['#ffffff', '#ece6d8', '#9a917e'],
    ['#e0f5a6', '#86bb3c', '#3a6414'],
  ],
  oware: [
    ['#e6ead6', '#b5bfa2', '#626d55'],
    ['#f3efdf', '#d2cbb0', '#7d765d'],
    ['#d9e2d4', '#9fb0a0', '#526357'],
    ['#f2e4bd', '#cfb980', '#7c6738'],
  ],
};

/** The same number from 0 to 1 for the same stone, so that each keeps its own look. */
function quirk(stone: number, which: number): number {
  return Math.abs(Math.sin(stone * 12.9898 + which * 78.233) * 43758.5453) % 1;
}

interface StoneProps extends Point {
  stone: number;
  radius: number;
  fill: string;
  glassy: boolean;
  lifted: boolean;
  /** Milliseconds for getting to a new place. */
  glide: number;
}

function Stone({ stone, x, y, radius, fill, glassy, lifted, glide }: StoneProps) {
  const element = useRef<SVGGElement>(null);
  const before = useRef({ x, y });
  // A CSS transition would be cancelled whenever the order of painting changes.
  useLayoutEffect(() => {
    const from = `${before.current.x - x}px ${before.current.y - y}px`;
    before.current = { x, y };
    if (!glide) return;
    const timing = { duration: glide, easing: 'ease-in-out', composite: 'add' } as const;
    element.current?.animate({ translate: [from, '0px 0px'] }, timing);
  }, [x, y]);

  const squash = (glassy ? 0.88 : 0.8) + 0.1 * quirk(stone, 1);
  const tilt = (quirk(stone, 2) - 0.5) * 90;
  const body = { rx: 10.3, ry: 10.3 * squash, transform: `rotate(${tilt})` };
  const size = (radius / 10) * (lifted ? 1.12 : 1);
  return (
    <g ref={element} transform={`translate(${x} ${y}) scale(${size})`}>
      <g transform={lifted ? 'translate(1.5 5)' : 'translate(0.8 2.2)'}>
        <ellipse {...body} fill="#170a00" fill-opacity={lifted ? 0.22 : 0.36} />
      </g>
      <ellipse {...body} fill={fill} />
      <ellipse
        cy={-5.2}
        rx={3.6}
        ry={1.9}
        transform="rotate(-28)"
        fill="#fff"
        fill-opacity={glassy ? 0.8 : 0.4}
      />
    </g>
  );
}

interface StonesProps {
  layout: Layout;
  look: Look;
  scene: Scene;
  /** A pit whose stones are raised, as if about to be sown. */
  raised?: number;
}

export function Stones({ layout, look, scene, raised }: StonesProps) {
  const id = useId();
  const radius = layout.stoneRadius;
  const tints = TINTS[look];
  const placed = layout.bowls.flatMap((bowl, place) => {
    const stones = scene.bowls[place] ?? [];
    const lifted = place === raised;
    return heap(bowl, stones.length, radius).map(({ x, y }, n) => ({
      x: lifted ? x + (x - bowl.x) * 0.12 : x,
      y: lifted ? y + (y - bowl.y) * 0.12 - 5 : y,
      stone: stones[n] ?? 0,
      lifted,
    }));
  });
  const over = layout.bowls[scene.at];
  const held = scene.hand.map((stone, n) => {
    const { x, y } = spiral(scene.hand.length - 1 - n, radius * 0.8, 0);
    return { x: x + (over?.x ?? 0), y: y + (over?.y ?? 0) - 26, stone, lifted: true };
  });
  const glassy = look === 'kalah';
  return (
    <g>
      {tints.map(([glow, body, edge], tint) => (
        // Light passes through glass and gathers low down; a seed is lit from above.
        <radialGradient key={body} id={`${id}tint${tint}`} fy={glassy ? 0.78 : 0.28} r="0.58">
          <stop stop-color={glow} />
          <stop stop-color={body} offset="0.55" />
          <stop stop-color={edge} offset="1" />
        </radialGradient>
      ))}
      {[...placed, ...held].map((spot) => (
        <Stone
          key={spot.stone}
          {...spot}
          radius={radius}
          fill={`url(#${id}tint${(spot.stone + Math.floor(spot.stone / 7)) % tints.length})`}
          glassy={glassy}
          glide={scene.glide}
        />
      ))}
    </g>
  );
}
