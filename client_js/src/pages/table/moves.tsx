import { t } from '@lingui/core/macro';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Game } from '../../games/catalog';
import { language } from '../../i18n/language';
import type { Timeline } from '../../net/timeline';
import { Button, classes } from '../../ui/button';
import type { IconName } from '../../ui/icon';
import { useSize } from '../../ui/size';
import type { LastMove } from '../../wire/protocol';
import { colourOf } from './plate';
import { showBoard } from './show-board';
import './panel.css';

/** Entries drawn on either side of the cursor: a game may have thousands. */
const REACH = 150;

interface Props {
  game: Game;
  timeline: Timeline;
  names: string[];
}

/** A move in a sentence. The rules never see the move of one who resigns while the rest play on. */
export function narrate(game: Game, move: LastMove | null | undefined, names: string[]): string {
  if (!move) return '';
  if (move.move === 'resign') return t`${{ name: names[move.seat] ?? '' }} is out of the game.`;
  return game.module.narrate(move, names);
}

export function Stepper({ timeline }: { timeline: Timeline }) {
  const [ply, plies] = [timeline.ply.value, timeline.plies.value];
  return <StepButtons ply={ply} plies={plies} onGo={(to) => timeline.go(to)} />;
}

export function StepButtons({
  ply,
  plies,
  onGo,
}: {
  ply: number;
  plies: number;
  onGo(ply: number): void;
}) {
  const step = (icon: IconName, label: string, target: number) => (
    <Button
      kind="quiet"
      icon={icon}
      label={label}
      aria-disabled={Math.min(plies, Math.max(0, target)) === ply}
      onClick={() => onGo(target)}
    />
  );
  return (
    <div class="move-stepper unmirrored">
      {step('first', t`First position`, 0)}
      {step('previous', t`Previous move`, ply - 1)}
      <span class="soft small">
        <span class="sr-only">{t({ message: 'Move', context: 'before its number' })} </span>
        {ply} / {plies}
      </span>
      {step('next', t`Next move`, ply + 1)}
      {step('last', t`Latest move`, plies)}
    </div>
  );
}

/** Drawn again only when it changes, and not with every move after it. */
function Row(props: Props & { ply: number; move: LastMove; current: boolean }) {
  const { game, timeline, names, ply, move, current } = props;
  const { Entry } = game.module;
  return useMemo(
    () => (
      <li value={ply}>
        <button
          type="button"
          tabIndex={-1}
          aria-current={current}
          onClick={() => {
            timeline.go(ply);
            showBoard();
          }}
        >
          <span class="move-number">{ply}</span>
          {names.length > 1 && (
            <span class="move-seat" style={{ background: colourOf(game, move.seat) }}>
              <span class="sr-only">{names[move.seat]}:</span>
            </span>
          )}
          <span class="move-text">
            {move.move === 'resign' ? (
              t`resign`
            ) : Entry ? (
              <Entry move={move} names={names} />
            ) : (
              <span class="unmirrored" translate={false}>
                {move.move}
              </span>
            )}
          </span>
        </button>
      </li>
    ),
    [game, timeline, names.join('\n'), move, current, language.value],
  );
}

export function MoveList(props: Props) {
  const { game, timeline } = props;
  const [at, plies, moves] = [timeline.ply.value, timeline.plies.value, timeline.moves.value];
  const list = useRef<HTMLOListElement>(null);
  // A review takes room from it, and a folded panel gives it none.
  const { width, height } = useSize(list);
  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>('[aria-current=true]');
    if (!box) return;
    // Not scrollIntoView, which would drag a phone's page away from the board.
    if (current?.offsetHeight) box.scrollTop = current.offsetTop - box.clientHeight / 2;
    else if (at === plies || !at) box.scrollTop = at && box.scrollHeight;
    if (box.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }, [at, plies, moves, width, height]);

  const entries = [];
  for (let ply = Math.max(1, at - REACH); ply <= Math.min(plies, at + REACH); ply++) {
    const move = moves.get(ply);
    if (move) entries.push(<Row key={ply} {...props} ply={ply} move={move} current={ply === at} />);
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: one tab stop scrolls it, and arrows step
    <ol ref={list} tabIndex={0} class={classes('moves', game.module.layout)} aria-label={t`Moves`}>
      {entries.length ? entries : <li class="moves-none soft small">{t`No moves yet.`}</li>}
    </ol>
  );
}
