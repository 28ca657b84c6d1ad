import { useEffect, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { useWindowEvent } from '../../ui/events';
import { stored } from '../../ui/stored';
import { enterTime } from './best-times';
import type { Props } from './picking';
import { follow, reading, run, stop, type Watch } from './stopwatch';
import { duration } from './words';

const ROOMS_KEPT = 50;
const watches = stored<{ [room: string]: Watch }>('mahjong-watches', {});

export interface Timer {
  /** Null in a race, a replay, and for a spectator. */
  watch: Watch | null;
  read(): number | null;
  /** Null where the game can't be paused. */
  togglePause: (() => void) | null;
  countHint(): void;
}

export function useTimer(props: Props): Timer {
  const { view, ply, result, elapsed } = props;
  const room = useRef(location.pathname).current;
  const own = props.live && props.seat !== null && !view.racers.length;
  const watch = (own && watches.value[room]) || null;
  const running = own && ply > 0 && !result && !view.stuck;

  function change(how: (watch: Watch, now: number) => Watch): void {
    const old = watches.peek()[room];
    if (old) keep(how(old, elapsed()?.toNow ?? 0));
  }

  function keep(watch: Watch): void {
    const others = Object.entries(watches.peek()).filter(([other]) => other !== room);
    watches.value = Object.fromEntries([...others.slice(1 - ROOMS_KEPT), [room, watch]]);
  }

  useLayoutEffect(() => {
    if (!own) return;
    const old = watches.peek()[room];
    const movedAt = elapsed()?.toLastMove ?? 0;
    const next = follow(old, ply, movedAt, view.stuck);
    if (next === old) return;
    keep(next);
    if (!view.tiles.length && next.whole) enterTime(view, next, reading(next, movedAt));
  }, [own, ply]);

  // Time away from the page is not charged.
  const leave = useRef(() => {});
  leave.current = () => running && change(stop);
  const comeBack = () => running && change((old, now) => (old.paused ? old : run(old, now)));
  useWindowEvent('pagehide', () => leave.current());
  useWindowEvent('pageshow', comeBack);
  useLayoutEffect(() => {
    const onChange = () => (document.hidden ? leave.current() : comeBack());
    document.addEventListener('visibilitychange', onChange);
    return () => document.removeEventListener('visibilitychange', onChange);
  });
  useLayoutEffect(() => void (document.hidden || comeBack()), [own]);
  useLayoutEffect(() => () => leave.current(), []);

  return {
    watch,
    read() {
      const time = elapsed();
      if (!time) return props.live ? 0 : null;
      const now = result || (view.stuck && !view.racers.length) ? time.toLastMove : time.toNow;
      return watch ? reading(watch, now) : now;
    },
    togglePause: running
      ? () =>
          change((old, now) => (old.paused ? run(old, now) : { ...stop(old, now), paused: true }))
      : null,
    countHint: () => change((old) => ({ ...old, hints: old.hints + 1 })),
  };
}

export function Time({ timer }: { timer: Timer }) {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const interval = setInterval(tick, 250);
    return () => clearInterval(interval);
  }, []);
  const time = timer.read();
  return <span role="timer">{time === null ? '–' : duration(time)}</span>;
}
