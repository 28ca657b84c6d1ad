// The choice of bonus tiles and the draft of leaders, before the towers fill.
import { listed } from '../../pages/words';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { BOX, leader } from './box';
import { LeaderSheet, TileSheet, tileSections } from './faces';
import { Skyline } from './skyline';
import { useTable } from './table';
import { sectionsText } from './words';

function Pick({ move, about, children }: { move: string; about: string; children: string }) {
  const { legal, play, seat, view } = useTable();
  const guard = useInputGuard(`${legal.includes(move)} ${seat} ${view.packet}`);
  return (
    legal.includes(move) && (
      <Button kind="primary" small data-move={move} onClick={() => play(move)} {...guard}>
        {children}
        <span class="sr-only">: {about}</span>
      </Button>
    )
  );
}

function Tiles() {
  const { view, names } = useTable();
  return (
    <>
      <h2>Bonus tiles</h2>
      <p>Your tile adds to every harvest and production. The last player chooses first.</p>
      <div class="lz-sheets">
        {BOX.tiles.slice(1).map((tile) => {
          const owner = view.families.findIndex((family) => family.tile === tile.id);
          return (
            <TileSheet key={tile.id} tile={tile}>
              {owner >= 0 && (
                <strong>
                  Taken by <bdi>{names[owner]}</bdi>
                </strong>
              )}
              <Pick move={`tile ${tile.id.toLowerCase()}`} about={sectionsText(tileSections(tile))}>
                Take this tile
              </Pick>
            </TileSheet>
          );
        })}
      </div>
    </>
  );
}

function Draft() {
  const { view, own, legal } = useTable();
  const { packet = [], hand = [] } = view;
  const advice = legal.length
    ? 'Keep one in secret; the rest pass on. You play a leader, for free, once you have what it needs.'
    : 'These pass on once everyone has chosen.';
  return (
    <>
      <h2>The draft of leaders</h2>
      <p>
        {own ? advice : 'Each family keeps four leaders, in secret.'}{' '}
        {hand.length > 0 && `You have kept ${listed(hand.map((id) => leader(id).name))}.`}
      </p>
      <div class="lz-sheets">
        {packet.map(leader).map((each) => (
          <LeaderSheet key={each.id} leader={each}>
            <Pick move={`keep ${each.id.toLowerCase()}`} about={each.name}>
              Keep
            </Pick>
          </LeaderSheet>
        ))}
      </div>
    </>
  );
}

export function Opening() {
  return (
    <section class="lz-scroll">
      {useTable().view.phase === 'tiles' ? <Tiles /> : <Draft />}
      <Skyline />
    </section>
  );
}
