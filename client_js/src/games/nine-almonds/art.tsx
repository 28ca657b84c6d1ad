// The inlaid board and its almonds, for the table, the rules and the home page.
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { squareAt, squareName, upTo } from '../squares';
import { SIZE } from './chain';

export const CELL = 100;
export const RIM = 34;
export const SIDE = SIZE * CELL + 2 * RIM;

export function centre(square: string): [number, number] {
  const [x, y] = squareAt(square);
  return [RIM + (x + 0.5) * CELL, RIM + (SIZE - y - 0.5) * CELL];
}

/** Almonds lie a little askew, each square's its own way. */
export function tilt(square: string): number {
  const [x, y] = squareAt(square);
  return 8 + ((x * 37 + y * 23) % 44);
}

const SHELL = 'M0-41C11-33 25-13 25 11 25 29 14 39 0 39S-25 29-25 11C-25-13-11-33 0-41z';
const GRAIN =
  'M0-35C1-14-1 10 0 33M-4-32C-13-12-14 12-8 31M4-32C12-14 15 10 8 31M-12-20C-20-4-22 12-16 25M12-20C20-4 21 12 16 25M-5-8l-1 14M6 2v15';

/** Drawn around the origin. */
export function Almond({ turn }: { turn: number }) {
  const skin = useId();
  return (
    <>
      <radialGradient id={skin} cx="0.36" cy="0.5" r="0.75">
        <stop stop-color="#dd9a55" />
        <stop offset="0.55" stop-color="#b0632a" />
        <stop offset="1" stop-color="#6f3412" />
      </radialGradient>
      <path d={SHELL} transform={`translate(3 6) rotate(${turn}) scale(1.04)`} fill="#2b150530" />
      <path d={SHELL} transform={`translate(2 3) rotate(${turn})`} fill="#2b150555" />
      <g transform={`rotate(${turn})`} fill="none" stroke-linecap="round">
        <path d={SHELL} fill={`url(#${skin})`} stroke="#5a290c" stroke-width="1.2" />
        <path
          d={GRAIN}
          stroke="#66300f"
          stroke-width="1.3"
          opacity="0.5"
          stroke-dasharray="26 3 11 2"
        />
        <path d="M-8-22C-15-10-18 2-17 13" stroke="#ffe2b3" stroke-width="3" opacity="0.4" />
      </g>
    </>
  );
}

export function placed(square: string): string {
  return `translate(${centre(square).join(' ')})`;
}

/** Arrows along a chain. */
export function Path({ chain, colour }: { chain: string[]; colour: string }) {
  return (
    <g fill="none" stroke-linecap="round" stroke-linejoin="round">
      {chain.slice(1).map((end, at) => {
        const [[x1, y1], [x2, y2]] = [centre(chain[at] ?? end), centre(end)];
        const tip = Math.hypot(x2 - x1, y2 - y1) - 20;
        const arrow = `M20 0H${tip}m-14-11 14 11-14 11`;
        const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
        return (
          <g key={at} transform={`translate(${x1} ${y1}) rotate(${angle})`}>
            <path d={arrow} stroke="#fffaf0" stroke-width="11" opacity="0.85" />
            <path d={arrow} stroke={colour} stroke-width="6" />
          </g>
        );
      })}
    </g>
  );
}

export function Inlay({ children }: { children?: ComponentChildren }) {
  const id = useId();
  const inner = SIZE * CELL;
  return (
    <>
      <linearGradient id={id} x2="1" y2="1">
        <stop stop-color="#6d4222" />
        <stop offset="0.5" stop-color="#54301a" />
        <stop offset="1" stop-color="#42240f" />
      </linearGradient>
      <rect width={SIDE} height={SIDE} rx="20" fill={`url(#${id})`} />
      <rect
        x="3"
        y="3"
        width={SIDE - 6}
        height={SIDE - 6}
        rx="17"
        fill="none"
        stroke="#fff3"
        stroke-width="1.5"
      />
      <rect
        x={RIM - 4}
        y={RIM - 4}
        width={inner + 8}
        height={inner + 8}
        rx="4"
        fill="#2e1809"
        stroke="#c9a15a"
        stroke-width="1.5"
      />
      {upTo(SIZE * SIZE).map((at) => (
        <g
          key={at}
          transform={`${placed(squareName(at % SIZE, Math.floor(at / SIZE)))} rotate(${at * 90})`}
        >
          <rect
            x="-49.3"
            y="-49.3"
            width="98.6"
            height="98.6"
            rx="2"
            fill={at % 2 ? '#e2c48e' : '#f1dfb6'}
          />
          <path
            d={`M-49-36q40 ${(at % 5) * 2} 98-2M-49-17q60-${at % 7} 98 3M-49 5q30 ${at % 9} 98-3M-49 22q50-6 98 1M-49 39q45 ${at % 4} 98-1`}
            fill="none"
            stroke="#8a5527"
            opacity="0.12"
            stroke-width="1.6"
          />
        </g>
      ))}
      <g transform={placed('c3')} fill="none" stroke="#a87a26">
        <circle r="43" stroke-width="2.5" />
        <circle r="38" />
        <path
          d="M0-32 6-14 20-20 14-6 32 0 14 6 20 20 6 14 0 32-6 14-20 20-14 6-32 0-14-6-20-20-6-14z"
          fill="#d9b25f"
        />
      </g>
      <g fill="#ecd9ae" font-size="19" font-family="Georgia, serif" text-anchor="middle">
        {upTo(SIZE).map((at) => (
          <g key={at}>
            <text x={RIM + (at + 0.5) * CELL} y={SIDE - 10}>
              {squareName(at, 0)[0]}
            </text>
            <text x="16" y={SIDE - RIM - (at + 0.5) * CELL + 6}>
              {at + 1}
            </text>
          </g>
        ))}
      </g>
      {children}
    </>
  );
}

export const PATH_COLOUR = '#17694e';

/** A position that doesn't move. */
export function Still({ almonds, chain = [] }: { almonds: string[]; chain?: string[] }) {
  return (
    <Inlay>
      {almonds.map((square) => (
        <g key={square} transform={placed(square)}>
          <Almond turn={tilt(square)} />
        </g>
      ))}
      <Path chain={chain} colour={PATH_COLOUR} />
    </Inlay>
  );
}
