import { t } from '@lingui/core/macro';
import type { GameCard } from '../module';

const PIECES = [8, 1, 6, null, 5, 7, 4, null, 2];

function Piece({ piece, at }: { piece: number; at: string }) {
  return (
    <g transform={at}>
      <rect x="-32" y="-29" width="64" height="64" rx="9" fill="#b8955b" />
      <rect x="-32" y="-33" width="64" height="63" rx="9" fill="#f8edcf" />
      <text
        y="13"
        fill="#3a220c"
        font-size="40"
        font-weight="700"
        text-anchor="middle"
        style={{ fontFamily: 'var(--serif)' }}
      >
        {piece}
      </text>
    </g>
  );
}

function Picture() {
  return (
    <svg viewBox="0 0 400 300" aria-hidden="true">
      <rect x="35" y="20" width="260" height="260" rx="12" fill="#54301a" />
      <rect x="54" y="39" width="222" height="222" rx="3" fill="#1f4739" stroke="#c9a15a" />
      <path
        d="M128 39v222M202 39v222M54 113h222M54 187h222M54 39l222 222M54 261 276 39"
        stroke="#d9b25f66"
      />
      {PIECES.map(
        (piece, at) =>
          piece && (
            <Piece
              key={piece}
              piece={piece}
              at={`translate(${91 + (at % 3) * 74} ${76 + Math.floor(at / 3) * 74})`}
            />
          ),
      )}
      <Piece piece={3} at="translate(343 128) rotate(12)" />
      <Piece piece={9} at="translate(340 212) rotate(-9)" />
    </svg>
  );
}

export default {
  get blurb() {
    return t`Place the numbers so that every line adds up the same.`;
  },
  Picture,
} satisfies GameCard;
