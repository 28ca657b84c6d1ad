import { t } from '@lingui/core/macro';
import { useGrid } from '../../ui/grid';
import { cardOn, KINDS, space } from './box';
import { CardFace } from './faces';
import { Glyph, Value } from './glyphs';
import { Occupants, Reward, Spot } from './spot';
import { useTable } from './table';
import { heading } from './terms';

const FLOORS = [4, 3, 2, 1];

export function Towers() {
  const { view } = useTable();
  const grid = useGrid(KINDS.length, FLOORS.length);
  return (
    <section class="lz-towers" aria-label={t({ message: 'Towers', context: 'lorenzo' })}>
      {KINDS.map((kind, x) => (
        <div key={kind} class={`lz-tower lz-${kind}`}>
          <div class="lz-roof">
            <span class="reading">
              <Glyph name={kind} /> {heading(kind)}
            </span>
          </div>
          {FLOORS.map((number, y) => {
            const floor = space(`${kind}-${number}`);
            const card = cardOn(view.floors, floor.id);
            return (
              <Spot key={floor.id} space={floor} class="lz-floor" cell={grid.cell(x, y)}>
                <span class="lz-window">
                  <Value value={floor.minimum} />
                  <Reward space={floor} />
                </span>
                {card ? (
                  <CardFace key={card.id} card={card} />
                ) : (
                  <span class="lz-vacant">
                    <Occupants id={floor.id} />
                  </span>
                )}
              </Spot>
            );
          })}
        </div>
      ))}
    </section>
  );
}
