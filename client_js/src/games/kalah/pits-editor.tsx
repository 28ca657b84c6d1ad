// Setting up a position, as far as it is the same for Kalah and Oware.
import { t } from '@lingui/core/macro';
import { useMemo, useRef } from 'preact/hooks';
import { useSize } from '../../ui/size';
import type { PitsPosition, View } from '../../wire/kalah';
import type { Editor, EditorBoardProps } from '../editor';
import { Carving, type Look } from './carving';
import { sum } from './events';
import { boardSize, layOut } from './layout';
import { Engraving, Tallies } from './marks';
import { still } from './scenes';
import { Stones } from './stones';
import { bowlLabel, stones } from './words';
import './mancala.css';

const [USUAL_PITS, USUAL_STONES, MAX_STONES] = [6, 4, 576];
/** What each brush adds. */
const BRUSHES = [1, 5, -1, -MAX_STONES];
const KEYS: { [key: string]: number } = { ArrowUp: 1, '+': 1, ArrowDown: -1, '-': -1 };

const ringOf = ({ pits, stores }: PitsPosition) =>
  pits.flatMap((row, seat) => [...row, stores[seat] ?? 0]);

function Board({
  look,
  position,
  brush,
  names,
  onChange,
}: EditorBoardProps<PitsPosition> & { look: Look }) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const ring = ringOf(position);
  const half = ring.length / 2;
  // In steps, or every stone would move with each one that is added.
  const crowd = 48 * Math.ceil(sum(ring) / 48);
  const layout = useMemo(
    () => (width && height ? layOut(half - 1, crowd, 0, [width, height]) : null),
    [half, crowd, width, height],
  );
  const wood = useMemo(() => layout && <Carving layout={layout} look={look} />, [layout]);

  function add(place: number, more: number): void {
    const count = Math.max(0, (ring[place] ?? 0) + Math.min(more, MAX_STONES - sum(ring)));
    const rows = [0, half].map((first) => ring.with(place, count).slice(first, first + half));
    const stores = rows.map((row) => row.pop() ?? 0);
    onChange({ ...position, pits: rows, stores });
  }
  return (
    <div ref={frame} class="mancala-frame">
      {layout && (
        <fieldset class={`mancala mancala-${look}`} aria-label={t`Board`} style={boardSize(layout)}>
          <svg viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
            {wood}
            <Engraving layout={layout} names={names} />
            <Tallies layout={layout} counts={ring} turn={position.turn} preview={[]} />
            <Stones layout={layout} look={look} scene={still(ring)} />
          </svg>
          {layout.bowls.map((bowl, place) => (
            <button
              key={place}
              type="button"
              class="mancala-bowl"
              style={{
                left: `${bowl.x * layout.scale}px`,
                top: `${bowl.y * layout.scale}px`,
                width: `${(bowl.width + 10) * layout.scale}px`,
                height: `${(bowl.height + 10) * layout.scale}px`,
              }}
              aria-label={bowlLabel(bowl, ring[place] ?? 0, null, names)}
              aria-disabled={false}
              onClick={() => add(place, BRUSHES[brush] ?? 0)}
              onContextMenu={(event) => {
                event.preventDefault();
                add(place, -1);
              }}
              onKeyDown={(event) => {
                const more = KEYS[event.key];
                if (!more || event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                add(place, more);
              }}
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}

function filled(count: number, like?: PitsPosition): PitsPosition {
  const row = Array(like?.pits[0]?.length ?? USUAL_PITS).fill(count);
  return { pits: [row, row], stores: [0, 0], turn: 0 };
}

export function pitsEditor(look: Look): Editor<View, PitsPosition> {
  return {
    Board: (props) => <Board {...props} look={look} />,
    brushes: () => [
      ...['+1', '+5', '−1'].map((text) => `\u2066${text}\u2069`),
      t({ message: 'Empty', context: 'what a click does' }),
    ],
    positionOf: ({ pits, stores }, turn) => ({ pits, stores, turn }),
    usual: (like) => filled(USUAL_STONES, like),
    cleared: (position) => ({ ...filled(0, position), turn: position.turn }),
    describe: (position) => stones(sum(ringOf(position))),
    write: ({ pits, stores, turn }) =>
      `${look} ${[...pits, stores, [turn]].map((part) => part.join(' ')).join(' / ')}`,
  };
}
