import { plural, t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Button, classes } from '../../ui/button';
import { isTyping, letterOf, useWindowEvent } from '../../ui/events';
import { lazy } from '../../ui/lazy';
import { type Hints, PuzzleBar, PuzzleNote, Tool } from '../../ui/puzzle';
import { playSound } from '../../ui/sound';
import type { View } from '../../wire/mahjong';
import { lieOf } from './geometry';
import { Heap } from './heap';
import { latest, layoutOf, titleOf } from './layouts';
import { Notice } from './notices';
import { type Props, signatureOf, tilesOf, useCyclingHints, usePicking } from './picking';
import { Gallery, Rivals } from './race';
import { TileIcon } from './tile';
import { Time, type Timer, useTimer } from './timer';
import { tileName } from './words';
import './board.css';

const About = lazy(() => import('./about'));

function Figures({ table, timer, watching }: { table: Props; timer: Timer; watching: boolean }) {
  const { view } = table;
  const [open, setOpen] = useState(false);
  const paused = timer.watch?.paused;
  const figure = (name: string, value: ComponentChildren, warn = false) => (
    <div class={classes(warn && 'problem')}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <div class="mj-head reading">
      <p class="mj-title small">{titleOf(table)}</p>
      <dl class="mj-figures">
        {figure(t`Time played`, <Time timer={timer} />)}
        {!watching && figure(t({ message: 'Tiles', context: 'mahjong' }), view.tiles.length)}
        {!watching && figure(t`Open pairs`, view.pairs, view.stuck)}
      </dl>
      <div class="mj-head-tools">
        {timer.watch && (
          <Button
            small
            icon={paused ? 'play' : 'pause'}
            label={paused ? t`Resume` : t`Pause`}
            aria-disabled={!timer.togglePause}
            onClick={() => timer.togglePause?.()}
          />
        )}
        <Button
          small
          icon="trophy"
          label={t`Deal, best times and display`}
          onClick={() => setOpen(true)}
        />
      </div>
      {open && <About table={table} onClose={() => setOpen(false)} />}
    </div>
  );
}

function Tools({ table, hints }: { table: Props; hints: Hints }) {
  const { legal, canMove, view } = table;
  const pair = view.tiles.filter(({ id }) => tilesOf(hints.shown?.move).includes(id));
  return (
    <div class="mj-tools reading">
      <PuzzleBar
        table={table}
        canUndo={legal.includes('undo')}
        canRedo={legal.includes('redo')}
        hints={hints}
      >
        <Tool icon="shuffle" name={t`Shuffle`} open={canMove} act={() => table.play('shuffle')} />
      </PuzzleBar>
      <PuzzleNote tone={hints.shown ? 'hint' : undefined}>
        <span class="sr-only">{pair.map((tile) => `${tileName(tile)}. `)}</span>
        {hints.thinking ? t`Thinking…` : hints.shown?.message}
      </PuzzleNote>
    </div>
  );
}

/** The newest pair comes first, so that it is in sight however little room there is. */
function Removed({ pairs }: { pairs: View['removed'] }) {
  const count = pairs.length;
  const pane = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => pane.current?.scrollTo(0, 0), [count]);
  return (
    <section class="mj-removed reading" aria-label={t`Removed tiles`}>
      <p class="soft small">
        {count
          ? plural(count, { one: '# pair removed', other: '# pairs removed' })
          : t`Removed tiles`}
      </p>
      <ol ref={pane} reversed tabIndex={count ? 0 : undefined}>
        {pairs
          .map(([first, second], at) => (
            <li key={at}>
              <TileIcon face={first} named />
              <TileIcon face={second} named={first !== second} />
            </li>
          ))
          .reverse()}
      </ol>
    </section>
  );
}

function useSounds({ view, last, seat, ply, live }: Props): void {
  const heard = useRef(ply);
  useLayoutEffect(() => {
    const isNext = ply === heard.current + 1;
    heard.current = ply;
    if (!isNext || !live || !last || (view.racers.length && last.seat !== seat)) return;
    playSound(last.events[0]?.type === 'take' ? 'stone' : 'place');
    if (view.stuck) playSound('notice', { delay: 0.2 });
  }, [ply]);
}

export function Board(props: Props) {
  const { view, seat, pending } = props;
  const timer = useTimer(props);
  const [restarts, setRestarts] = useState(0);
  function restartUnplayed(): void {
    timer.forgetHints();
    setRestarts(restarts + 1);
  }
  const table = {
    ...props,
    canMove: props.canMove && !timer.halted,
    restart:
      props.restart && props.live && !props.ply && !props.result ? restartUnplayed : props.restart,
  };
  // A pair that is on its way no longer blocks, so that play needn't wait for the network.
  const lie = useMemo(
    () => lieOf(view.tiles.filter(({ id }) => !tilesOf(pending).includes(id))),
    [signatureOf(props), pending],
  );
  const picking = usePicking(table, lie);
  const hints = useCyclingHints(table, picking.picked[0], timer.countHint, restarts);
  useSounds(props);
  useLayoutEffect(() => {
    if (props.live && seat !== null)
      latest.value = { layout: layoutOf(view), name: props.options.layout_name };
  }, [seat]);
  useWindowEvent('keydown', (event) => {
    const plain = !isTyping(event) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (plain && letterOf(event) === 'p') timer.togglePause?.();
  });

  const race = view.racers.length > 0;
  // In a race a spectator's view has no board of its own, and earlier positions may be such views.
  const watching = race && (seat === null || view.racers[seat]?.left !== view.tiles.length);
  // Nobody may study the board while the time stands still, at any move.
  const covered = timer.halted || !!props.paused;
  const helped = !view.tournament && !watching;
  return (
    <div class={classes('mj', watching && 'watching')}>
      <Figures table={table} timer={timer} watching={watching} />
      {race && !watching && <Rivals table={table} />}
      <div class={classes('mj-stage', covered && 'paused')}>
        {watching ? (
          <Gallery table={table} />
        ) : (
          <Heap table={table} lie={lie} picking={picking} hinted={tilesOf(hints.shown?.move)} />
        )}
        {(!watching || covered) && <Notice table={table} timer={timer} covered={covered} />}
      </div>
      {helped && <Removed pairs={view.removed} />}
      {helped && seat !== null && <Tools table={table} hints={hints} />}
    </div>
  );
}
