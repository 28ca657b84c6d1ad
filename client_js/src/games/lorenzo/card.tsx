import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';

const TOWERS: [x: number, top: number, colour: string][] = [
  [10, 40, '#35702f'],
  [36, 28, '#28629c'],
  [104, 34, '#e2b033'],
  [130, 44, '#744394'],
];
const DICE: [x: number, face: string, ink: string, pips: number[]][] = [
  [44, '#fffdf6', '#2b2118', [0, 2, 4, 6, 8]],
  [70, '#2c2a2e', '#fff', [2, 4, 6]],
  [96, '#f08c26', '#2b2118', [0, 2, 6, 8]],
];

function Picture() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <path d="M0 0h160v120H0z" fill="#f6d9a0" />
      <circle cx="80" cy="52" r="40" fill="#fdeec6" />
      <path d="M0 78q30-22 70-8t90-8v58H0z" fill="#a9b581" />
      <path d="M78 22h4v12h-4zM56 68h48v36H56z" fill="#f7efdc" stroke="#8a6a44" stroke-width=".6" />
      <path d="M76.5 23l3.5-8 3.5 8zM57 68q1-27 23-36 22 9 23 36z" fill="#b9532f" />
      <path d="M69 68q0-25 11-36 11 11 11 36" fill="none" stroke="#f7efdc" stroke-width="1.4" />
      <path d="M64 76h0M80 76h0M96 76h0" stroke="#55694f" stroke-width="6" stroke-linecap="round" />
      {TOWERS.map(([x, top, colour]) => (
        <g key={x} transform={`translate(${x} ${top})`}>
          <path
            d="M-2 0h4.8v3h4.8V0h4.8v3h4.8V0H22v9l-2 3v70H0V12l-2-3z"
            fill="#c9ab7c"
            stroke="#7c5f3a"
            stroke-width=".6"
          />
          {[15, 29, 43].map((y) => (
            <path key={y} d={`M6 ${y + 10}v-6a4 4 0 0 1 8 0v6z`} fill={colour} />
          ))}
        </g>
      ))}
      <path d="M0 102h160v18H0z" fill="#8a5527" />
      {DICE.map(([x, face, ink, pips]) => (
        <g key={x} transform={`translate(${x} 93)`}>
          <rect width="20" height="20" rx="4" fill={face} stroke="#2b2118" stroke-width=".6" />
          {pips.map((at) => (
            <circle
              key={at}
              cx={5 + 5 * (at % 3)}
              cy={5 + 5 * Math.floor(at / 3)}
              r="1.8"
              fill={ink}
            />
          ))}
        </g>
      ))}
    </svg>
  );
}

export default {
  get blurb() {
    return t`Raise a family to glory in Renaissance Florence. An unofficial version.`;
  },
  Picture,
} satisfies GameCard;
