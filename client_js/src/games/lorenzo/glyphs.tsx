// The game's icons, all on a 24 by 24 grid with one dark outline, so that they read on any ground.
import type { ComponentChildren } from 'preact';
import { classes } from '../../ui/button';
import { type Member, SIDES } from './box';
import './glyphs.css';

const CREAM = '#fdf6e3';

function miniCard(colour: string, emblem: string) {
  return (
    <>
      <rect x="3.5" y="1.5" width="17" height="21" rx="2.5" fill={colour} />
      <path d={emblem} fill={CREAM} stroke="none" />
    </>
  );
}

export const EMBLEMS = {
  territory:
    'M9.5 5c2 2.5 2.6 6 1.8 9h-1.2v2.2c2-2.6 5-4.2 8.4-3.7V19h-13v-1.5h3.4V14H7.7c-.8-3-.2-6.5 1.8-9z',
  character: 'M12 5.5a3.2 3.2 0 1 1 0 6.4 3.2 3.2 0 0 1 0-6.4zM6 19c0-8 12-8 12 0z',
  building:
    'M12 5l6.5 4.5h-13zM6.5 10.5h2.2V17H6.5zM10.9 10.5h2.2V17h-2.2zM15.3 10.5h2.2V17h-2.2zM5.5 17.7h13V19h-13z',
  venture: 'M7 5h1.4v14H7zM9 5.5h9l-2.6 3.5 2.6 3.5H9z',
};

const DRAWINGS = {
  wood: (
    <>
      <path d="M4.5 11.5L15 4.5c4-1 8 4.5 5.5 8.5L10 20z" fill="#9a5b2a" />
      <path d="M11 11.5l6-4M13 15.5l5.5-3.7" stroke="#5e3413" />
      <circle cx="7.3" cy="15.7" r="5" fill="#ecc48a" />
      <circle cx="7.3" cy="15.7" r="2" stroke="#9a5b2a" />
    </>
  ),
  stone: (
    <>
      <path d="M2.5 8.5l9-5 10 4v9l-9 5-10-4z" fill="#a3a9b0" />
      <path d="M2.5 8.5l9-5 10 4-9 5z" fill="#dde1e4" />
      <path d="M12.5 12.5l9-5v9l-9 5z" fill="#7c838c" />
    </>
  ),
  coin: (
    <>
      <circle cx="12" cy="12" r="10" fill="#f5c53d" />
      <circle cx="12" cy="12" r="7.6" stroke="#c48d12" />
      <path
        d="M12 6c2 2 1.8 4 .7 6.2 2-3 5-1 3.3 1.6-.6-1-1.8-.8-2.7.4l.9 2.3L12 18l-2.2-1.5.9-2.3c-.9-1.2-2.1-1.4-2.7-.4-1.7-2.6 1.3-4.6 3.3-1.6C10.2 10 10 8 12 6z"
        fill="#a36e05"
        stroke="none"
      />
    </>
  ),
  servant: (
    <>
      <path d="M4.5 22c0-7 2.5-11 7.5-11s7.5 4 7.5 11z" fill="#a566cf" />
      <path d="M9.5 15h5l1 7h-7z" fill={CREAM} stroke-width=".8" />
      <circle cx="12" cy="6.8" r="4.5" fill="#f3cfa9" />
      <path d="M7.4 6.5c0-6 9.2-6 9.2 0-3-1.4-6.2-1.4-9.2 0z" fill="#a566cf" />
    </>
  ),
  mp: (
    <>
      <path d="M3.5 4L12 1.8 20.5 4c.5 9-2 15-8.5 18.3C5.5 19 3 13 3.5 4z" fill="#d4433a" />
      <path
        d="M12 4.5l1.4 2v6.7h2.6v1.7h-3.1v4h-1.8v-4H8v-1.7h2.6V6.5z"
        fill={CREAM}
        stroke="none"
      />
    </>
  ),
  fp: (
    <>
      <path d="M3.5 22.2V12c0-5 4-8.5 8.5-10.4C16.5 3.5 20.5 7 20.5 12v10.2z" fill="#58b2dc" />
      <path d="M10.5 6.5h3v3.5H17v3h-3.5v7h-3v-7H7v-3h3.5z" fill="#fff" stroke-width=".7" />
    </>
  ),
  vp: (
    <>
      <circle cx="12" cy="12" r="10.3" fill="#2f8455" />
      <path
        d="M12 4l2.3 5.1 5.5.6-4.1 3.7 1.1 5.4L12 16l-4.8 2.8 1.1-5.4-4.1-3.7 5.5-.6z"
        fill="#ffe27a"
        stroke="none"
      />
    </>
  ),
  privilege: (
    <>
      <path d="M5.5 4h13v15h-13z" fill={CREAM} />
      <rect x="3" y="1.8" width="18" height="3.8" rx="1.9" fill="#e2c78f" />
      <path d="M8.5 9h7M8.5 12h4" stroke="#8a7650" />
      <path d="M13 18.5L12 23l3-1.5 3 1.5-1-4.5" fill="#c0342c" stroke-width=".8" />
      <circle cx="15" cy="16.7" r="3.6" fill="#d4433a" />
    </>
  ),
  territory: miniCard('#3f7f3a', EMBLEMS.territory),
  character: miniCard('#2f6ca8', EMBLEMS.character),
  building: miniCard('#cf9a17', EMBLEMS.building),
  venture: miniCard('#7d4a9e', EMBLEMS.venture),
  card: miniCard(
    '#7b6a52',
    'M6 5h5.3v6.3H6zM12.7 5H18v6.3h-5.3zM6 12.7h5.3V19H6zM12.7 12.7H18V19h-5.3z',
  ),
  harvest: (
    <>
      <path d="M12 23V9" stroke="#8a6a1a" stroke-width="1.8" />
      <path
        d="M12 20c-4.5 0-7-2-7.5-5.5 4.5 0 7 2 7.5 5.5 4.5 0 7-2 7.5-5.5-4.5 0-7 2-7.5 5.5zM12 14.5C8 14.5 5.5 12.5 5 9c4 0 6.5 2 7 5.5 4 0 6.5-2 7-5.5-4 0-6.5 2-7 5.5zM12 9.5c-3.3-2.5-3.3-5.5 0-8.5 3.3 3 3.3 6 0 8.5z"
        fill="#e9c14e"
        stroke-width=".9"
      />
    </>
  ),
  production: (
    <>
      <path
        d="M1.5 7.5H22v4c-4 .5-6 2-6 5l3 2.5v2.5H7V19l3-2.5c0-2.5-1-3.5-2.5-4-3 0-5.5-2-6-5z"
        fill="#8591a0"
      />
      <path d="M9 4.5L7.5 2M13.5 4V1.2M18 4.5L19.5 2" stroke="#e58a1d" stroke-width="1.6" />
    </>
  ),
  tower: (
    <path
      d="M5 2h3.2v2.5h2.2V2h3.2v2.5h2.2V2H19v6l-2 1.5V22h-3v-4c0-3-4-3-4 0v4H7V9.5L5 8z"
      fill="#cdb78e"
    />
  ),
  market: (
    <>
      <path d="M4.5 11h15v10.5h-15z" fill="#c9975a" />
      <path
        d="M4 3h16l2.5 8c-1 2.5-4.3 2.5-5.25 0-1 2.5-4.3 2.5-5.25 0-1 2.5-4.3 2.5-5.25 0-1 2.5-4.3 2.5-5.25 0z"
        fill={CREAM}
      />
      <path
        d="M8 3h4v8c-1 2.5-4.3 2.5-5.25 0zM16 3h4l2.5 8c-1 2.5-4.3 2.5-5.25 0z"
        fill="#d4433a"
      />
    </>
  ),
  council: (
    <path
      d="M10 1.5h4V5h-.7v5H16V8.5h2V10h1.5V8.5h2V22h-7v-3.5c0-3-5-3-5 0V22h-7V8.5h2V10H6V8.5h2V10h2.7V5H10z"
      fill="#d9a877"
    />
  ),
  leader: (
    <>
      <circle cx="12" cy="12" r="10.3" fill="#8c2f39" />
      <path d="M6 16L5 8l4 3.5L12 6l3 5.5L19 8l-1 8z" fill="#f5c53d" stroke="none" />
    </>
  ),
  excommunication: (
    <>
      <path d="M5 22V11c0-4 3-7 7-9.5 4 2.5 7 5.5 7 9.5v11z" fill="#4a3a44" />
      <path d="M8.5 10l7 8M15.5 10l-7 8" stroke="#ff8d7a" stroke-width="2.2" />
    </>
  ),
  now: <path d="M14 2L5.5 13.5H11L9.5 22l9-12H13z" fill="#f5b33d" />,
  always: (
    <path
      d="M12 12c-3-6-9.5-5-9.5 0s6.5 6 9.5 0 9.5-5 9.5 0-6.5 6-9.5 0z"
      stroke="currentColor"
      stroke-width="2.2"
    />
  ),
  end: (
    <path
      d="M5.5 2.5h13c0 5-2 7.5-5 9.5 3 2 5 4.5 5 9.5h-13c0-5 2-7.5 5-9.5-3-2-5-4.5-5-9.5z"
      fill="#e2c78f"
    />
  ),
  arrow: <path d="M5 12h13M13 7l5 5-5 5" stroke="currentColor" stroke-width="2.4" />,
};

export type GlyphName = keyof typeof DRAWINGS;

function Drawing(props: { class?: string; children: ComponentChildren }) {
  return (
    <svg class={classes('lz-glyph', props.class)} viewBox="0 0 24 24" aria-hidden="true">
      {props.children}
    </svg>
  );
}

export function Glyph({ name }: { name: GlyphName }) {
  return <Drawing>{DRAWINGS[name]}</Drawing>;
}

const FACES: Record<Member, [face: string, ink: string]> = {
  white: ['#fffdf6', '#2b2118'],
  black: ['#2c2a2e', '#fff'],
  orange: ['#f08c26', '#2b2118'],
  neutral: ['#cdbf9f', '#2b2118'],
};

/** A value, written as a figure: it may be 0 or above 6. */
export function Value({ value }: { value: number }) {
  return <span class="lz-value">{value}</span>;
}

const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

export function Die({ member, value }: { member: Member; value: number }) {
  const [face, ink] = FACES[member];
  return (
    <Drawing class="lz-die">
      <rect x="1.5" y="1.5" width="21" height="21" rx="4.5" fill={face} />
      {[...(PIPS[value - 1] ?? '')].map(Number).map((at) => (
        <circle
          key={at}
          cx={7 + 5 * (at % 3)}
          cy={7 + 5 * Math.floor(at / 3)}
          r="1.9"
          fill={ink}
          stroke="none"
        />
      ))}
    </Drawing>
  );
}

/** The body is the family's colour and the head its die's. The neutral one has them the other way. */
export function Pawn({
  seat,
  member,
  mark,
}: {
  seat: number;
  member: Member;
  mark?: string | number;
}) {
  const own: [string, string] = [SIDES[seat]?.colour ?? '', '#fff'];
  const [[head], [body, ink]] = member === 'neutral' ? [own, FACES.neutral] : [FACES[member], own];
  return (
    <Drawing class="lz-pawn">
      <path d="M3.5 21.5C4 15 6 11 9 9h6c3 2 5 6 5.5 12.5-4 2-13 2-17 0z" fill={body} />
      <circle cx="12" cy="5.8" r="4.8" fill={head} />
      <text x="12" y="20.6" fill={ink}>
        {mark}
      </text>
    </Drawing>
  );
}
