import { useEffect, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { useWindowEvent } from '../../ui/events';
import { storedByRoom } from '../../ui/stored';
import { enterTime } from './best-times';
import type { Props } from './picking';
import { follow, reading, run, stop, type Watch } from './stopwatch';
import { duration } from './words';

const watches = storedByRoom<Watch>('mahjong-watches');

export interface Timer {
  /** Null in a race, a replay, and for a spectator. */
  watch: Watch | null;
  read(): number | null;
  /** The time stands still, so the board must not be studied. */
  halted: boolean;
  /** Null where the game can't be paused. */
  togglePause: (() => void) | null;
  countHint(): void;
  /** For a restart before the first move, which the room takes no notice of. */
  forgetHints(): void;
}

/** False while the page is hidden or has been left. `onLeave` can't wait for a render. */
function usePresence(onLeave: () => void): boolean {
  const [present, setPresent] = useState(!document.hidden);
  const latest = useRef(onLeave);
  latest.current = onLeave;
  function become(now: boolean): void {
    setPresent(now);
    if (!now) latest.current();
  }
  useWindowEvent('pagehide', () => become(false));
  useWindowEvent('pageshow', () => become(!document.hidden));
  useLayoutEffect(() => {
    const onChange = () => become(!document.hidden);
    document.addEventListener('visibilitychange', onChange);
    return () => {
      document.removeEventListener('visibilitychange', onChange);
      latest.current();
    };
  }, []);
  return present;
}

export function useTimer(props: Props): Timer {
  const { view, ply, result, elapsed, live } = props;
  const room = useRef(location.pathname).current;
  const own = live && props.seat !== null && !view.racers.length;
  const kept = watches.get(room);
  const watch = (own && kept) || null;

  // An earlier position tells nothing of the present, so the last that was known of it is kept.
  const known = useRef({ running: false, ply, start: 0 });
  if (live) {
    const running = own && ply > 0 && !result && !view.stuck;
    known.current = { running, ply, start: Date.now() - (elapsed()?.toNow ?? 0) };
  }
  const { running } = known.current;

  function change(how: (watch: Watch, now: number) => Watch): void {
    const old = watches.get(room);
    if (old) watches.set(room, how(old, elapsed()?.toNow ?? Date.now() - known.current.start));
  }

  // Time away is not charged. The tabs share the watch, so one that stays in sight starts it again.
  const present = usePresence(
    () => running && change((old, now) => ({ ...stop(old, now), away: true })),
  );
  const stopped = !!kept && kept.stoppedAt !== null && kept.ply <= known.current.ply;
  useLayoutEffect(() => {
    if (present && running && stopped && !kept.paused) change(run);
    else if (own && result && (kept?.paused || kept?.away))
      change((old) => ({ ...old, paused: false, away: false }));
  }, [present, running, kept, own && result]);

  // A hidden tab may lag behind, and would take its lower ply for a restart.
  useLayoutEffect(() => {
    if (!own || !present) return;
    const old = watches.get(room);
    const movedAt = elapsed()?.toLastMove ?? 0;
    const next = follow(old, ply, movedAt, view.stuck);
    if (next === old) return;
    watches.set(room, next);
    if (!view.tiles.length && next.whole) enterTime(view, next, reading(next, movedAt));
  }, [own, ply, present]);

  return {
    watch,
    halted: live ? running && !!kept?.paused : !!(kept?.paused || kept?.away),
    read() {
      const time = elapsed();
      if (!time) return live ? 0 : null;
      const now = view.stuck && !view.racers.length ? time.toLastMove : time.toNow;
      return watch ? reading(watch, now) : now;
    },
    togglePause:
      live && running && !props.paused
        ? () =>
            change((old, now) => (old.paused ? run(old, now) : { ...stop(old, now), paused: true }))
        : null,
    countHint: () => change((old) => ({ ...old, hints: old.hints + 1 })),
    forgetHints: () => change((old) => (old.hints ? { ...old, hints: 0, restarted: true } : old)),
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
