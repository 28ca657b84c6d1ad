import { t } from '@lingui/core/macro';
import { useGrid } from '../../ui/grid';
import type { Space } from '../../wire/lorenzo';
import { BOX } from './box';
import { Glyph, Value } from './glyphs';
import { Occupants, Reward, Spot } from './spot';
import { useTable } from './table';
import { heading, signed } from './terms';

const QUARTERS = ['harvest', 'production', 'council', 'market'] as const;

/** Extra harvests and productions have a space named for their zone, which is not on the board. */
const onBoard = ({ id, zone }: Space) => id !== zone || zone === 'council';
const SPACES = QUARTERS.flatMap((zone) =>
  BOX.spaces.filter((each) => each.zone === zone && onBoard(each)),
);

export function Town() {
  const { names } = useTable();
  const grid = useGrid(SPACES.length, 1);
  return (
    <section class="lz-town" aria-label={t({ message: 'Town', context: 'lorenzo' })}>
      {QUARTERS.map((zone) => (
        <div key={zone} class={`lz-quarter lz-${zone}`}>
          <div class="lz-caption reading">
            <Glyph name={zone} /> {heading(zone)}
          </div>
          {SPACES.filter(({ zone: own }) => own === zone).map((space) => (
            <Spot
              key={space.id}
              space={space}
              class={space.shared ? 'lz-plot shared' : 'lz-plot'}
              cell={grid.cell(SPACES.indexOf(space), 0)}
            >
              {names.length < (space.seats ?? 0) ? (
                <span class="lz-small-word reading">
                  {t({ message: `${{ seats: space.seats ?? 0 }} players`, context: 'lorenzo' })}
                </span>
              ) : (
                <>
                  <span class="lz-offer">
                    {!space.effects && <Value value={space.minimum} />}
                    <Reward space={space} />
                    {space.boost && <strong>{signed(space.boost)}</strong>}
                  </span>
                  <Occupants id={space.id} />
                </>
              )}
            </Spot>
          ))}
        </div>
      ))}
    </section>
  );
}
