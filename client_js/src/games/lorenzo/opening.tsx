// The choice of bonus tiles and the draft of leaders, before the towers fill.
import { t } from '@lingui/core/macro';
import { formatList, sentences } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { isolated } from '../../ui/names';
import { BOX, leader } from './box';
import { LeaderSheet, TileSheet, tileSections } from './faces';
import { Skyline } from './skyline';
import { useTable } from './table';
import { nameOf } from './titles';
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
      <h2>{t`Bonus tiles`}</h2>
      <p>{t`Your tile adds to every harvest and production. The last player chooses first.`}</p>
      <div class="lz-sheets">
        {BOX.tiles.slice(1).map((tile) => {
          const owner = view.families.findIndex((family) => family.tile === tile.id);
          return (
            <TileSheet key={tile.id} tile={tile}>
              {owner >= 0 && (
                <strong>
                  {t({
                    message: `Taken by ${{ name: isolated(names[owner] ?? '') }}`,
                    context: 'lorenzo',
                  })}
                </strong>
              )}
              <Pick move={`tile ${tile.id.toLowerCase()}`} about={sectionsText(tileSections(tile))}>
                {t`Take this tile`}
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
  const leaders = formatList(hand.map(leader).map(nameOf));
  const advice = legal.length
    ? t`Keep one in secret; the rest pass on. You play a leader, for free, once you have what it needs.`
    : t`These pass on once everyone has chosen.`;
  return (
    <>
      <h2>{t`The draft of leaders`}</h2>
      <p>
        {sentences(
          own ? advice : t`Each family keeps four leaders, in secret.`,
          leaders && t`You have kept ${leaders}.`,
        )}
      </p>
      <div class="lz-sheets">
        {packet.map(leader).map((each) => (
          <LeaderSheet key={each.id} leader={each}>
            <Pick move={`keep ${each.id.toLowerCase()}`} about={nameOf(each)}>
              {t({ message: 'Keep', context: 'lorenzo' })}
            </Pick>
          </LeaderSheet>
        ))}
      </div>
    </>
  );
}

export function Opening() {
  return (
    <section class="lz-scroll reading">
      {useTable().view.phase === 'tiles' ? <Tiles /> : <Draft />}
      <Skyline />
    </section>
  );
}
