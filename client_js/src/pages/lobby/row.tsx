import type { ComponentChildren } from 'preact';
import { cardOf } from '../../games/cards';
import { classes } from '../../ui/button';
import { OneLine } from '../../ui/names';
import './listings.css';

interface RowFaceProps {
  game: string;
  title: ComponentChildren;
  /** One line. */
  facts: ComponentChildren;
  notes?: string[];
  standing: string;
  /** The standing asks for a tap. */
  calling?: boolean;
  /** Those in `standing`, to be cut where it is too long. */
  names?: string[];
}

/** What is inside a row of any list of games. */
export function RowFace({ game, title, facts, notes, standing, calling, names }: RowFaceProps) {
  const { Picture } = cardOf(game);
  return (
    <>
      <span class="picture felt" aria-hidden="true">
        <Picture />
      </span>
      <span class="cut-lines">
        <strong>{title}</strong>
        <span class="soft small">{facts}</span>
        {!!notes?.length && <span class="listing-notes soft small">{notes.join(' · ')}</span>}
      </span>
      <span class={classes('listing-standing small', calling && 'calling')}>
        <OneLine text={standing} names={names ?? []} />
      </span>
    </>
  );
}
