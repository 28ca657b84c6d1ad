// What is laid over the board when play can't simply go on.
import { plural, t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { formatList, sentences } from '../../i18n/formats';
import { Button, classes } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { Tool } from '../../ui/puzzle';
import { BestTimes, bestTimes, helpTaken, withHelp } from './best-times';
import { layoutOf } from './layouts';
import type { Props } from './picking';
import type { Timer } from './timer';
import { duration } from './words';

function Card(props: { title: string; low?: boolean; children: ComponentChildren }) {
  return (
    <section class={classes('mj-card card reading', props.low && 'low')} aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** A card comes up under the finger that has just taken a pair. */
function Choices({ children }: { children: ComponentChildren }) {
  return (
    <div class="row" {...useInputGuard()}>
      {children}
    </div>
  );
}

/** Another deal on the same layout. */
export function NewGame({ table, primary }: { table: Props; primary?: boolean }) {
  const { view, newGame } = table;
  const { layout_name } = table.options;
  const options = { layout: layoutOf(view), layout_name, tournament: view.tournament };
  return (
    newGame && (
      <Button kind={primary ? 'primary' : undefined} icon="plus" onClick={() => newGame(options)}>
        {t({ message: 'New game', context: 'mahjong' })}
      </Button>
    )
  );
}

function Stuck({ table }: { table: Props }) {
  const { view, legal, canMove, play, restart, result } = table;
  const count = view.tiles.length;
  const canShuffle = legal.includes('shuffle');
  const advice = view.tournament
    ? sentences(
        t`You are stuck with ${plural(count, { one: '# tile', other: '# tiles' })}.`,
        !result && t`If nobody clears their board, the fewest tiles win.`,
      )
    : canShuffle
      ? t`${plural(count, { one: '# tile', other: '# tiles' })} are left. Take a move back, or shuffle them into a board that can be won.`
      : t`No shuffle can save the ${plural(count, { one: '# tile', other: '# tiles' })} that are left. Take a move back.`;
  return (
    <Card title={t`No moves left`} low>
      <p class="small">{advice}</p>
      <Choices>
        {!view.tournament && (
          <Tool icon="undo" name={t`Undo`} open={canMove} act={() => play('undo')} />
        )}
        {canShuffle && (
          <Tool icon="shuffle" name={t`Shuffle`} open={canMove} act={() => play('shuffle')} />
        )}
        {restart && <Tool icon="restart" name={t`Restart`} open act={restart} />}
        <NewGame table={table} />
      </Choices>
    </Card>
  );
}

function Cleared({ table, timer }: { table: Props; timer: Timer }) {
  const { view } = table;
  const played = timer.read() ?? 0;
  const watch = timer.watch?.whole ? timer.watch : null;
  const counted = watch ? withHelp(view, watch, played) : undefined;
  const [best] = bestTimes(layoutOf(view), view.tournament);
  const help = watch ? formatList(helpTaken(watch.hints, view.shuffles)) : '';
  return (
    <Card title={best && best.time === counted ? t`A new best time!` : t`Board cleared!`}>
      <p class="mj-final">{duration(counted ?? played)}</p>
      {help && (
        <p class="soft small">
          {t`${{ time: duration(played) }} of play, and the rest for ${help}.`}
        </p>
      )}
      {watch && <BestTimes view={view} latest={counted} />}
      <Choices>
        <NewGame table={table} primary />
      </Choices>
    </Card>
  );
}

export function Notice({
  table,
  timer,
  covered,
}: {
  table: Props;
  timer: Timer;
  covered: boolean;
}) {
  const { view, live, seat, result } = table;
  if (!live && covered) {
    return (
      <Card title={t`Paused`}>
        <p class="small">{t`Earlier moves are hidden while the time stands still.`}</p>
      </Card>
    );
  }
  if (table.paused) {
    return (
      <Card title={t`Paused`}>
        <p class="small">{t`The tiles are hidden until the game goes on.`}</p>
      </Card>
    );
  }
  if (!live || seat === null) return null;
  if (covered && timer.togglePause) {
    return (
      <Card title={t`Paused`}>
        <div class="row">
          <Button kind="primary" icon="play" onClick={timer.togglePause}>
            {t({ message: 'Play on', context: 'mahjong' })}
          </Button>
        </div>
      </Card>
    );
  }
  if (!view.tiles.length) return <Cleared table={table} timer={timer} />;
  if (!result && table.timeUp?.includes(seat)) {
    const count = view.tiles.length;
    return (
      <Card title={t`Your time is up`} low>
        <p class="small">
          {sentences(
            t`You have finished with ${plural(count, { one: '# tile', other: '# tiles' })} left.`,
            t`If nobody clears their board, the fewest tiles win.`,
          )}
        </p>
      </Card>
    );
  }
  const waiting = !result && !view.racers[seat]?.out;
  return view.stuck && (waiting || view.tournament) ? <Stuck table={table} /> : null;
}
