// Cards, leaders and tiles: small for the towers, and in full for reading.

import type { ComponentChildren } from 'preact';
import { capital } from '../../pages/words';
import { classes } from '../../ui/button';
import type { BonusTile, Card, Excommunication, FamilyView, Leader } from '../../wire/lorenzo';
import { amounts, holding } from './box';
import { EMBLEMS, Glyph, type GlyphName, Value } from './glyphs';
import { Amount, Costs, Pictograms } from './pictograms';
import {
  cardSections,
  costsText,
  effectText,
  leaderSections,
  needsText,
  PERIODS,
  type Section,
} from './words';
import './faces.css';

const isFree = (card: Card) => card.costs.every(({ pay }) => !amounts(pay).length);

export function CardFace({ card }: { card: Card }) {
  const lower = card.work ?? card.lasting;
  return (
    <span class={`lz-face lz-${card.kind}`}>
      <svg class="lz-watermark" viewBox="5 4 14 15" aria-hidden="true">
        <path d={EMBLEMS[card.kind]} />
      </svg>
      <span class="lz-face-name">{card.name}</span>
      <span class="lz-face-body">
        {!isFree(card) && (
          <span class="lz-cost">
            <Costs costs={card.costs} />
          </span>
        )}
        {card.immediate.length > 0 && (
          <span class="lz-line">
            <Glyph name="now" />
            <Pictograms effects={card.immediate} />
          </span>
        )}
        {lower && (
          <span class={classes('lz-line', card.kind !== 'venture' && 'lz-lower')}>
            {card.die ? (
              <Value value={card.die} />
            ) : (
              <Glyph name={card.kind === 'venture' ? 'end' : 'always'} />
            )}
            <Pictograms effects={lower} />
          </span>
        )}
      </span>
    </span>
  );
}

function Entry(props: { when: string; text: string; children: ComponentChildren }) {
  return (
    <div class="lz-entry">
      <span class="lz-when">{props.when}</span>
      <span class="lz-trades" aria-hidden="true">
        {props.children}
      </span>
      <p>{props.text}</p>
    </div>
  );
}

interface SheetProps {
  tone: string;
  glyph: GlyphName;
  title: string;
  note?: string;
  sections: Section[];
  /** Goes above the sections. */
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

function Sheet({ tone, glyph, title, note, sections, lead, children }: SheetProps) {
  return (
    <div class={`lz-sheet lz-${tone}`}>
      <div class="lz-sheet-head">
        <Glyph name={glyph} />
        <strong>{title}</strong>
        <span>{note}</span>
      </div>
      {lead}
      {sections.map(([when, effects]) => (
        <Entry key={when} when={when} text={effects.map(effectText).join(' ')}>
          <Pictograms effects={effects} />
        </Entry>
      ))}
      {children && <div class="lz-sheet-foot">{children}</div>}
    </div>
  );
}

export function CardSheet({ card }: { card: Card }) {
  const cost = !isFree(card) && (
    <Entry when="Cost" text={costsText(card)}>
      <Costs costs={card.costs} />
    </Entry>
  );
  const note = `${capital(card.kind)} ${PERIODS[card.period]}`;
  return (
    <Sheet
      tone={card.kind}
      glyph={card.kind}
      title={card.name}
      note={note}
      lead={cost}
      sections={cardSections(card)}
    />
  );
}

interface LeaderProps {
  leader: Leader;
  /** Whose progress towards the requirement to show. */
  owner?: FamilyView;
  note?: string;
  children?: ComponentChildren;
}

export function LeaderSheet({ leader, owner, note, children }: LeaderProps) {
  const needs = (
    <Entry when="Needs" text={`Have ${needsText(leader)}.`}>
      {leader.needs.map((option, at) => (
        <>
          {at > 0 && <span class="lz-small-word">or</span>}
          {Object.entries(option).map(([thing, count]) => (
            <Amount
              key={thing}
              count={owner ? `${holding(owner, thing)}/${count}` : count}
              of={thing as GlyphName}
            />
          ))}
        </>
      ))}
    </Entry>
  );
  return (
    <Sheet
      tone="leader"
      glyph="leader"
      title={leader.name}
      note={note}
      lead={needs}
      sections={leaderSections(leader)}
    >
      {children}
    </Sheet>
  );
}

export function ExcommunicationSheet({
  tile,
  children,
}: {
  tile: Excommunication;
  children?: ComponentChildren;
}) {
  return (
    <Sheet
      tone="ban"
      glyph="excommunication"
      title="Excommunication"
      note={`Period ${PERIODS[tile.period]}`}
      sections={[['Penalty', [tile.effect]]]}
    >
      {children}
    </Sheet>
  );
}

export function tileSections(tile: BonusTile): Section[] {
  return [
    ['Every harvest', [tile.harvest]],
    ['Every production', [tile.production]],
  ];
}

export function TileSheet({ tile, children }: { tile: BonusTile; children?: ComponentChildren }) {
  return (
    <Sheet tone="tile" glyph="harvest" title="Bonus tile" sections={tileSections(tile)}>
      {children}
    </Sheet>
  );
}
