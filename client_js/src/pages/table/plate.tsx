import type { ComponentChildren } from 'preact';
import type { Game } from '../../games/catalog';
import { classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import './plate.css';

const COLOURS = ['#c48a4c', '#2f7f8f', '#a2456b', '#6b7f2f'];

export function colourOf(game: Game, seat: number): string | undefined {
  return game.module.sides?.[seat]?.colour ?? COLOURS[seat % COLOURS.length];
}

interface PlateProps {
  game: Game;
  seat: number;
  name: string;
  view: unknown;
  active: boolean;
  won: boolean;
  /** A few words under the name. */
  notes?: (string | false | undefined)[];
  absent?: boolean;
  /** The clock. */
  children?: ComponentChildren;
}

/** A player's place at the table. */
export function Plate({
  game,
  seat,
  name,
  view,
  active,
  won,
  notes = [],
  absent,
  children,
}: PlateProps) {
  const side = game.module.sides?.[seat];
  const score = view == null ? undefined : game.module.scores?.(view)[seat];
  const note = [side && !name.includes(side.name) && side.name, ...notes]
    .filter(Boolean)
    .join(' · ');
  return (
    <div class={classes('plate', active && 'active', absent && 'absent')} data-seat={seat}>
      <span class="plate-piece" style={{ backgroundColor: colourOf(game, seat) }} />
      <span class="plate-who">
        <strong>
          {won && <Icon name="trophy" />} <bdi>{name}</bdi>
        </strong>
        <span class="plate-note">{note}</span>
        <span class="sr-only">{won ? 'won' : active && 'to move'}</span>
      </span>
      {score !== undefined && (
        <span class="plate-score">
          <span class="sr-only">Score </span>
          {score}
        </span>
      )}
      {children}
    </div>
  );
}
