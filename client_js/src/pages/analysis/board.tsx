import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import type { Game } from '../../games/catalog';
import type { Advice } from '../../games/module';
import { announce } from '../../ui/notices';
import type { Findings, Record } from '../../wire/protocol';
import { Plate } from '../table/plate';
import type { Shown } from './study';
import { Value } from './values';

interface Props {
  game: Game;
  record: Record;
  shown: Shown;
  /** As they were typed. */
  names: string[];
  nearest: number;
  pending: string | null;
  /** Their values are drawn on the moves. */
  findings?: Findings;
  advice?: Advice;
  gauge?: ComponentChildren;
  /** Null while no move may be made. */
  onPlay: ((move: string) => void) | null;
}

const NO_MOVES = new Map();

/** A game's board, on which whoever is to move is played. */
export function StudyBoard({ game, record, shown, findings, gauge, onPlay, ...rest }: Props) {
  const { view, ply, last, to_move, legal, result } = shown.step;
  function play(move: string): void {
    // After a click the arrow keys should step through the moves, and not across the board.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.matches(':focus-visible')) focused.blur();
    onPlay?.(move);
  }
  function mark(move: string) {
    const valued = findings?.moves.find((one) => one.move === move);
    return findings && valued && <Value of={valued} among={findings} />;
  }
  return (
    <div class="study-board">
      {gauge}
      <div class="study-field">
        <game.module.Board
          {...{ view, ply, last, play, mark, announce, ...rest }}
          options={record.options}
          moves={NO_MOVES}
          animate={shown.animate}
          seat={to_move[0] ?? rest.nearest}
          toMove={to_move}
          canMove={!!onPlay && !rest.pending}
          legal={legal ?? []}
          result={result ?? null}
          live={false}
          elapsed={() => null}
          hint={async () => ({ move: null, message: t`There are no hints in a replay.` })}
          restart={null}
          newGame={null}
        />
      </div>
    </div>
  );
}

export function platesAt(game: Game, { step }: Shown, names: string[]) {
  const winners = step.result?.winners ?? [];
  return names.map((name, seat) => (
    <Plate
      key={seat}
      {...{ game, seat, name }}
      view={step.view}
      active={step.to_move.includes(seat)}
      won={winners.length === 1 && winners[0] === seat}
    />
  ));
}
