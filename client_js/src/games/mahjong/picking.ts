// Choosing two tiles, and which pair a hint points at.
import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Hints, useHints } from '../../ui/puzzle';
import { playSound } from '../../ui/sound';
import type { Event, Options, Tile, View } from '../../wire/mahjong';
import type { BoardProps } from '../module';
import { faceName, groupOf } from './faces';
import type { Lie } from './geometry';

export type Props = BoardProps<View, Event, Options>;

/** The two tiles of a move, and none for undo and its kin. */
export function tilesOf(move: string | null | undefined): number[] {
  return move?.includes('-') ? move.split('-').map(Number) : [];
}

/** Changes with the viewer's own board, and not with a rival's move. */
export function signatureOf({ view, seat }: Props): string {
  return `${seat} ${view.shuffles} ${view.tiles.map(({ id, face }) => `${id}${face}`).join()}`;
}

export function isMatch(one: Tile, other: Tile): boolean {
  return !!one.face && !!other.face && groupOf(one.face) === groupOf(other.face);
}

export interface Picking {
  picked: Tile[];
  /** False if the tile can't be picked. */
  pick(tile: Tile): boolean;
  drop(): void;
}

/** A quick player may choose the next pair while the last is on its way. It is sent in turn. */
export function usePicking(props: Props, lie: Lie): Picking {
  const { view, canMove, legal, pending, play, announce } = props;
  const [picked, setPicked] = useState<Tile[]>([]);
  const drop = () => setPicked([]);

  const sent = useRef<number[]>([]);
  useLayoutEffect(() => {
    const ours = sent.current.length && !view.tiles.some(({ id }) => sent.current.includes(id));
    sent.current = [];
    if (!ours) drop();
  }, [signatureOf(props)]);
  useLayoutEffect(() => {
    if (pending && !tilesOf(pending).length) drop();
  }, [pending]);
  useLayoutEffect(() => {
    if (picked.length < 2 || !canMove) return;
    const ids = picked.map(({ id }) => id).sort((a, b) => a - b);
    drop();
    if (!legal.includes(ids.join('-'))) return;
    sent.current = ids;
    play(ids.join('-'));
  });

  function pick(tile: Tile): boolean {
    if (!tile.face || !lie.free.has(tile.id)) {
      announce(
        lie.covered.has(tile.id)
          ? t`That tile is covered.`
          : t`That tile is blocked on both sides.`,
      );
      return false;
    }
    const [first] = picked;
    if (picked.length === 2) return true;
    playSound('tick');
    if (first?.id === tile.id) drop();
    else if (first && isMatch(first, tile)) setPicked([first, tile]);
    else {
      if (first) announce(t`No match. The ${{ tile: faceName(tile.face) }} is selected.`);
      setPicked([tile]);
    }
    return true;
  }

  return { picked, pick, drop };
}

/**
 * The first hint is the server's, which looks for a win. Asking again runs through the other open
 * pairs, and with a tile selected through its partners. `onFirst` is called once in a position.
 */
export function useCyclingHints(
  props: Props,
  selected: Tile | undefined,
  onFirst: () => void,
  restarts: number,
): Hints {
  const signature = `${restarts} ${signatureOf(props)}`;
  const server = useHints(props, signature);
  const [asked, setAsked] = useState<{ signature: string; move?: string } | null>(null);
  if (asked && asked.signature !== signature) setAsked(null);

  const pairs = props.legal.filter((move) => tilesOf(move).length);
  const best = server.shown?.move;
  const shown =
    asked?.move && asked.move !== best
      ? {
          move: asked.move,
          message: t`Open pair ${{ number: pairs.indexOf(asked.move) + 1 }} of ${{ total: pairs.length }}.`,
        }
      : server.shown;

  function ask(): void {
    if (!asked && pairs.length) onFirst();
    const partners = pairs.filter((move) => selected && tilesOf(move).includes(selected.id));
    const choice = partners.length ? partners : server.shown ? pairs : [];
    const move = choice[(choice.indexOf(shown?.move ?? '') + 1) % choice.length];
    setAsked({ signature, move });
    // The server tells rivals of a hint, so it must hear of each position's first.
    if (!move || (!asked && props.view.racers.length)) server.ask();
  }

  return { shown, thinking: server.thinking, ask };
}
