import { useId } from 'preact/hooks';
import { AdviceBadge } from '../advice';
import type { Advice } from '../module';
import { enclosed, MARKS, SQUARES } from './squares';
import './reversi.css';

const CELL = 60;
const FRAME = 28;
const FIELD = 8 * CELL;
const LINES = [1, 2, 3, 4, 5, 6, 7].map((n) => `M${n * CELL} 0v${FIELD}M0 ${n * CELL}h${FIELD}`);
const GRAIN = [5, 9, 16, 19, 24].map((inset, n) => ({
  inset,
  dashes: `${170 + n * 61} ${9 + n * 17}`,
}));
/** The light, body and rim of black's discs, and of white's. */
const FACES = [
  ['#62676e', '#23262b', '#08090b'],
  ['#ffffff', '#f3efe4', '#c5bfae'],
];

export const VIEW_BOX = `${-FRAME} ${-FRAME} ${FIELD + 2 * FRAME} ${FIELD + 2 * FRAME}`;
/** The frame's share of the whole width. */
export const INSET = `${(100 * FRAME) / (FIELD + 2 * FRAME)}%`;

function centre(square: number): string {
  return `translate(${((square % 8) + 0.5) * CELL} ${((square >> 3) + 0.5) * CELL})`;
}

function Table({ id }: { id: string }) {
  const square = (margin: number) => ({
    x: -margin,
    y: -margin,
    width: FIELD + 2 * margin,
    height: FIELD + 2 * margin,
  });
  return (
    <>
      <linearGradient id={`${id}wood`} x2="0.6" y2="1">
        <stop stop-color="#8a5230" />
        <stop stop-color="#5a2f18" offset="1" />
      </linearGradient>
      <radialGradient id={`${id}baize`} cy="0.4" r="0.8">
        <stop class="reversi-baize" />
        <stop class="reversi-baize-edge" offset="1" />
      </radialGradient>
      {FACES.map(([light, body, rim], seat) => (
        <radialGradient key={body} id={`${id}face${seat}`} fx="0.34" fy="0.26" r="0.56">
          <stop stop-color={light} />
          <stop stop-color={body} offset="0.62" />
          <stop stop-color={rim} offset="1" />
        </radialGradient>
      ))}
      <rect {...square(FRAME)} rx="14" fill={`url(#${id}wood)`} />
      {GRAIN.map(({ inset, dashes }) => (
        <rect key={inset} class="reversi-grain" {...square(inset)} stroke-dasharray={dashes} />
      ))}
      <rect {...square(FRAME - 1)} rx="13" fill="none" stroke="#ffe3bd" stroke-opacity="0.3" />
      <rect {...square(2.5)} rx="3" fill="#1c0f06" />
      <rect {...square(0)} fill={`url(#${id}baize)`} />
      <path class="reversi-lines" d={LINES.join('')} />
      {[2, 6].flatMap((x) =>
        [2, 6].map((y) => (
          <circle key={`${x}${y}`} cx={x * CELL} cy={y * CELL} r="4" fill="#0b3320" />
        )),
      )}
      <g class="reversi-coordinates">
        {[...'abcdefgh'].map((file, n) => (
          <g key={file}>
            <text x={(n + 0.5) * CELL} y={-FRAME / 2 - 2}>
              {file}
            </text>
            <text x={-FRAME / 2 - 1} y={(n + 0.5) * CELL}>
              {n + 1}
            </text>
          </g>
        ))}
      </g>
    </>
  );
}

/** A disc shows the edge of its other side. */
function Disc({ id, seat }: { id: string; seat: number }) {
  return (
    <>
      <circle cy="2.2" r="24" fill={seat ? '#34373c' : '#b9b4a5'} />
      <circle r="24" fill={`url(#${id}face${seat})`} />
      <circle r="18.5" fill="none" stroke={seat ? '#000' : '#fff'} stroke-opacity="0.07" />
    </>
  );
}

/** The square that a review prefers, and the worse one that was played. */
export function Advised({ advice }: { advice: Advice }) {
  return (['best', 'worse'] as const).map((kind) => {
    const square = SQUARES.indexOf(advice[kind] ?? '');
    return (
      square >= 0 && (
        <g key={kind} class={`advice advice-${kind}`} transform={centre(square)}>
          <circle r="24" />
          <AdviceBadge kind={kind} x={0} y={0} />
        </g>
      )
    );
  });
}

export interface Position {
  board: string;
  /** The latest move, and the runs that it turned. */
  last?: { square: number; runs: number[][] };
  animate?: boolean;
  /** Whose move `open`, `considered` and `sent` are. */
  seat?: number;
  open?: number[];
  considered?: number;
  sent?: number;
}

export const FLIP_STAGGER_MS = 70;

/** The contents of an SVG whose viewBox is VIEW_BOX. */
export function Art({ board, last, animate, seat = 0, open = [], considered, sent }: Position) {
  const id = useId();
  const ghost = sent ?? considered;
  const threatened = ghost === undefined ? [] : enclosed(board, ghost, seat);

  function disc(square: number, owner: number) {
    const run = animate ? last?.runs.find((squares) => squares.includes(square)) : undefined;
    const face = <Disc id={id} seat={owner} />;
    const shadow = <circle cx="1" cy="4.5" r="24.5" opacity="0.3" />;
    if (!run || !last) {
      return (
        <g class={animate && square === last?.square ? 'reversi-placed' : undefined}>
          {shadow}
          {face}
        </g>
      );
    }
    // Each disc tumbles away from the new one, a little after its neighbour.
    const angle = Math.atan2((square >> 3) - (last.square >> 3), (square % 8) - (last.square % 8));
    const delay = 140 + FLIP_STAGGER_MS * run.indexOf(square);
    return (
      <g
        key={last.square}
        class="reversi-turned"
        style={{ '--axis': `${angle}rad`, '--delay': `${delay}ms` }}
      >
        {shadow}
        {face}
        <g class="reversi-old-face">
          <Disc id={id} seat={1 - owner} />
        </g>
      </g>
    );
  }

  return (
    <>
      <Table id={id} />
      {SQUARES.map((name, square) => {
        const owner = MARKS.indexOf(board.charAt(square));
        return (
          <g key={name} transform={centre(square)}>
            {square === last?.square && (
              <rect class="reversi-last" x="-29" y="-29" width="58" height="58" />
            )}
            {owner >= 0 && disc(square, owner)}
            {square === last?.square && <circle r="5" fill="#e5482c" />}
            {square === ghost && owner < 0 && (
              <g opacity="0.6">
                <Disc id={id} seat={seat} />
              </g>
            )}
            {square === sent && <circle class="reversi-sent" r="26" />}
            {open.includes(square) && square !== ghost && (
              <circle class={`reversi-open-${seat}`} r="9.5" />
            )}
            {threatened.includes(square) && <circle r="8" fill={`url(#${id}face${seat})`} />}
          </g>
        );
      })}
    </>
  );
}
