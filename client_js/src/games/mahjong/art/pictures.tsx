// The two families whose members all match. Each has a ground and a frame of its own: every
// flower stands in the same pot on pink, every season in the same round window on blue.
import type { ComponentChildren } from 'preact';
import { BLUE, GOLD, GREEN, IVORY, RED } from './inks';

interface WheelProps {
  at: [x: number, y: number];
  /** One spoke, pointing up from the centre. */
  spoke: string;
  count: number;
  fill?: string;
  stroke?: string;
  width?: number;
}

function Wheel({ at, spoke, count, fill, stroke, width }: WheelProps) {
  return (
    <g transform={`translate(${at})`} fill={fill} stroke={stroke} stroke-width={width}>
      {Array.from({ length: count }, (_, turn) => (
        <path key={turn} d={spoke} transform={`rotate(${(360 * turn) / count})`} />
      ))}
    </g>
  );
}

function Blossom({ at }: { at: [number, number] }) {
  return (
    <>
      <Wheel at={at} spoke="M0 0C-9-7-2-10 0-9C2-10 9-7 0 0" count={5} fill="#d6246e" />
      <circle cx={at[0]} cy={at[1]} r="2.4" fill="#ffe27a" />
    </>
  );
}

const FLOWERS: Record<string, ComponentChildren> = {
  plum: (
    <>
      <path
        d="M30 58L27 46L35 34L38 20M28 44L19 34M36 26L22 14"
        stroke="#5b3418"
        stroke-width="2.6"
      />
      <Blossom at={[40, 19]} />
      <Blossom at={[18, 32]} />
      <Blossom at={[41, 42]} />
      <circle cx="21" cy="13" r="3.2" fill="#d6246e" />
    </>
  ),
  orchid: (
    <>
      <path d="M29 58Q24 38 7 37Q20 44 26 58ZM31 58Q38 38 54 39Q41 45 34 58Z" fill={GREEN} />
      <path d="M30 58Q27 42 30 28" stroke={GREEN} stroke-width="2" />
      <Wheel at={[30, 25]} spoke="M0 0Q-9-9 0-18Q9-9 0 0" count={5} fill="#7a35b5" />
      <path d="M30 21q7 5 0 13q-7-8 0-13" fill="#ffe27a" />
    </>
  ),
  chrysanthemum: (
    <>
      <path d="M30 58V38" stroke={GREEN} stroke-width="2.4" />
      <path d="M30 55Q16 56 12 44Q26 44 30 55Q44 56 48 44Q34 44 30 55" fill={GREEN} />
      <Wheel at={[30, 26]} spoke="M0 0C-6-23 6-23 0 0" count={16} fill="#e2690b" />
      <Wheel at={[30, 26]} spoke="M0 0C-6-14 6-14 0 0" count={10} fill="#ffc53d" />
      <circle cx="30" cy="26" r="3" fill="#9c3f05" />
    </>
  ),
  bamboo: (
    <>
      <path
        d="M26 58V45M26 42V27M26 24V9M35 58V49M35 46V34"
        stroke={GREEN}
        stroke-width="4.4"
        stroke-linecap="butt"
      />
      <path
        d="M28 25Q36 11 52 11Q42 23 28 25Q42 22 53 30Q38 32 28 25M24 27Q10 24 7 13Q20 15 24 27M24 43Q14 34 6 38Q14 46 24 43M37 47Q43 37 54 39Q47 48 37 47"
        fill="#2f9747"
      />
    </>
  ),
};

const SEASONS: Record<string, ComponentChildren> = {
  spring: (
    <>
      <path d="M30 53V37" stroke={GREEN} stroke-width="2.6" />
      <path d="M30 42Q15 43 14 29Q29 28 30 42M30 37Q29 22 45 23Q46 38 30 37" fill="#39a441" />
      <path d="M18 53Q30 45 42 53Q30 61 18 53" fill="#7a4a1d" />
    </>
  ),
  summer: (
    <>
      <Wheel at={[30, 39]} spoke="M-2.8-11L0-18.5L2.8-11" count={12} fill="#e2690b" />
      <circle cx="30" cy="39" r="9.5" fill={GOLD} />
    </>
  ),
  autumn: (
    <>
      <path
        d="M30 21l5 9l4-2l-1 9l9-3l-3 7l3 3l-10 4l1 4l-8-2l-8 2l1-4l-10-4l3-3l-3-7l9 3l-1-9l4 2z"
        fill={RED}
      />
      <path d="M30 32V57M30 46l-8-6M30 46l8-6" stroke="#6e1512" stroke-width="1.5" />
    </>
  ),
  winter: (
    <Wheel at={[30, 39]} spoke="M0 0V-17M-5-14L0-9L5-14" count={6} stroke={BLUE} width={2.2} />
  ),
};

export function Flower({ name }: { name: string }) {
  return (
    <>
      <rect x="4" y="4" width="52" height="70" rx="5" fill="#fcd9e4" />
      {FLOWERS[name]}
      <path d="M15 57h30v4h-3l-3 10H21l-3-10h-3z" fill="#a81d5b" />
      <path d="M22 65h16" stroke="#fcd9e4" stroke-width="1.4" />
    </>
  );
}

export function Season({ name }: { name: string }) {
  return (
    <>
      <rect x="4" y="4" width="52" height="70" rx="5" fill="#3f86c9" />
      <path
        d="M10 11.5q5-4 10 0t10 0t10 0t10 0M10 66.5q5-4 10 0t10 0t10 0t10 0"
        stroke="#cfe8ff"
        stroke-width="1.8"
      />
      <circle cx="30" cy="39" r="22" fill={IVORY} />
      {SEASONS[name]}
    </>
  );
}
