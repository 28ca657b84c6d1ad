// Everyone's holdings at a glance.

import { select, t } from '@lingui/core/macro';
import { formatList, sentences } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { isolated } from '../../ui/names';
import type { FamilyView } from '../../wire/lorenzo';
import {
  bonusTile,
  cardsOf,
  excommunication,
  KINDS,
  type Kind,
  leader,
  type Member,
  MOST_CARDS,
  SIDES,
  UNITS,
  type Unit,
} from './box';
import { Token } from './church';
import { Inspectable, Spoken, useHover } from './details';
import { CardSheet, ExcommunicationSheet, LeaderSheet, TileSheet, tileSections } from './faces';
import { Glyph, Pawn } from './glyphs';
import { OWN_LEADERS, played } from './leaders';
import { Figure } from './pictograms';
import { type Table, useTable } from './table';
import { counted, heading, numeral, signed, valuesText } from './terms';
import { nameOf, shortName } from './titles';
import { captioned, effectText, leaderSections, sectionsText, stopped } from './words';
import './families.css';

/** What the latest move did to one of a seat's goods. */
function change({ last, animate }: Table, seat: number, unit: Unit): number {
  let total = 0;
  for (const event of animate && last ? last.events : []) {
    if ((event.type === 'gained' || event.type === 'paid') && event.seat === seat) {
      total += (event.goods[unit] ?? 0) * (event.type === 'paid' ? -1 : 1);
    }
  }
  return total;
}

export function Purse({ seat }: { seat: number }) {
  const table = useTable();
  const goods = table.view.families[seat]?.goods ?? {};
  return (
    <div class="lz-purse reading">
      {UNITS.map((unit) => {
        const [count, by] = [goods[unit] ?? 0, change(table, seat, unit)];
        return (
          <span key={unit} role="img" aria-label={counted(count, unit)} title={heading(unit)}>
            <Glyph name={unit} />
            {count}
            {by !== 0 && (
              <span key={table.ply} class={classes('lz-change', by < 0 && 'loss')}>
                <Figure>{signed(by)}</Figure>
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}

function Shelf({ family, kind, name }: { family: FamilyView; kind: Kind; name: string }) {
  const cards = cardsOf(family, kind);
  const sheets = cards.map((card) => <CardSheet key={card.id} card={card} />);
  const count = counted(cards.length, kind);
  const none = select(kind, {
    territory: 'No territories yet.',
    character: 'No characters yet.',
    building: 'No buildings yet.',
    other: 'No ventures yet.',
  });
  return (
    <Inspectable
      class={`lz-shelf lz-${kind}`}
      label={cards.length ? captioned(count, formatList(cards.map(nameOf))) : count}
      title={select(kind, {
        territory: `${name}’s territories`,
        character: `${name}’s characters`,
        building: `${name}’s buildings`,
        other: `${name}’s ventures`,
      })}
      wide={cards.length > 1}
      content={
        cards.length ? <div class="lz-sheets">{sheets}</div> : <p class="lz-space-sheet">{none}</p>
      }
    >
      {[...Array(MOST_CARDS).keys()].map((slot) => (
        <span key={slot} class={classes('lz-slot', cards[slot] && 'held')}>
          {cards[slot]?.die}
        </span>
      ))}
    </Inspectable>
  );
}

function HandChip({ id, owner }: { id: string; owner: FamilyView }) {
  const { open } = useTable();
  return (
    <button
      type="button"
      class="lz-chip in-hand"
      onClick={() => open(OWN_LEADERS)}
      {...useHover(
        <LeaderSheet
          leader={leader(id)}
          owner={owner}
          note={t({ message: 'In hand', context: 'lorenzo' })}
        />,
      )}
    >
      <Spoken as={t`${{ leader: nameOf(leader(id)) }}, in your hand`}>
        <span class="lz-name">{shortName(id)}</span>
      </Spoken>
    </button>
  );
}

function Leaders({ family }: { family: FamilyView }) {
  const { view, own } = useTable();
  const hand = family === own ? (view.hand ?? []) : [];
  const hidden = (family.in_hand ?? 0) - hand.length;
  const shown = [
    ...(family.leaders ?? []).map((id) => ({
      id,
      look: family.used?.includes(id) ? 'used' : 'played',
      ...played(family, id),
    })),
    ...(family.discarded ?? []).map((id) => ({
      id,
      look: 'discarded',
      leader: leader(id),
      note: t({ message: 'Discarded', context: 'lorenzo' }),
    })),
  ];
  if (!shown.length && !family.in_hand) return null;
  return (
    <div class="lz-chips">
      <Glyph name="leader" />
      {shown.map(({ id, look, ...sheet }) => (
        <Inspectable
          key={id}
          class={`lz-chip ${look}`}
          label={sentences(
            stopped(nameOf(sheet.leader)),
            stopped(sheet.note),
            sectionsText(leaderSections(sheet.leader)),
          )}
          title={t({ message: 'Leader', context: 'lorenzo' })}
          content={<LeaderSheet {...sheet} />}
        >
          <span class="lz-name">{shortName(id)}</span>
        </Inspectable>
      ))}
      {hand.map((id) => (
        <HandChip key={id} id={id} owner={family} />
      ))}
      {hidden > 0 && <span class="lz-hidden">{t`${{ count: hidden }} in hand`}</span>}
    </div>
  );
}

function Family({ family, seat }: { family: FamilyView; seat: number }) {
  const { view, names, toMove } = useTable();
  const name = isolated(names[seat] ?? '');
  const members = Object.entries(family.members) as [Member, number][];
  const left = valuesText(members);
  const labels = [
    t`Red family, ${name}`,
    t`Blue family, ${name}`,
    t`Green family, ${name}`,
    t`Yellow family, ${name}`,
  ];
  const out = !view.order.includes(seat);
  return (
    <section
      class={classes('lz-family', toMove.includes(seat) && 'active')}
      style={{ '--side': SIDES[seat]?.colour }}
      aria-label={labels[seat]}
    >
      <div class="lz-family-head">
        <Token seat={seat} />
        <bdi>{names[seat]}</bdi>
        {family.excommunications?.map(excommunication).map((tile) => (
          <Inspectable
            key={tile.id}
            class="lz-chip ban"
            label={sentences(t`Excommunicated.`, effectText(tile.effect))}
            title={t`${name}’s excommunication`}
            content={<ExcommunicationSheet tile={tile} />}
          >
            <Glyph name="excommunication" />
            {numeral(tile.period)}
          </Inspectable>
        ))}
        {family.tile && (
          <Inspectable
            class="lz-chip"
            label={sentences(
              stopped(t({ message: 'Bonus tile', context: 'lorenzo' })),
              sectionsText(tileSections(bonusTile(family.tile))),
            )}
            title={t`${name}’s bonus tile`}
            content={<TileSheet tile={bonusTile(family.tile)} />}
          >
            <Glyph name="harvest" />
            <Glyph name="production" />
          </Inspectable>
        )}
        {out ? (
          <span class="lz-members lz-hidden">{t({ message: 'has left', context: 'lorenzo' })}</span>
        ) : (
          <span
            class="lz-members"
            role="img"
            aria-label={left ? t`Members to place: ${left}` : t`Members to place: none`}
          >
            {members.map(([member, value]) => (
              <Pawn key={member} seat={seat} member={member} mark={value} />
            ))}
          </span>
        )}
      </div>
      <Purse seat={seat} />
      <div class="lz-shelves">
        {KINDS.map((kind) => (
          <Shelf key={kind} family={family} kind={kind} name={name} />
        ))}
      </div>
      <Leaders family={family} />
    </section>
  );
}

/** The viewer's own comes first. */
export function Families() {
  const { view, nearest } = useTable();
  const all = view.families.map((family, seat) => (
    <Family key={SIDES[seat]} family={family} seat={seat} />
  ));
  return <div class="lz-families reading">{[...all.slice(nearest), ...all.slice(0, nearest)]}</div>;
}
